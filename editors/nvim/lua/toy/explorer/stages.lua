-- Finding one's way in a list of stages, where a pass may run more than once.
local M = {}

---@class toy.Stage
---@field index integer from 0
---@field name string
---@field spelling string? the pass with its options, as a pipeline would name it
---@field changed boolean
---@field operations integer
---@field microseconds number
---@field error string? it may begin with the place in the source, as `line:column: `
---@field warnings string[]?
---@field steps integer? how many rewrites it made; only our own passes say
---@field refusals integer? how many things it looked at and left
---@field is_guilty boolean? bisecting has found that the output first differs here
---@field label string the name, with `#2` for the pass's second run; set by `label`
---@field growth integer in operations since the stage before; set by `label`
---@field is_from_log boolean which has no `input`, no times and no known tool; set by `label`

---@param stages toy.Stage[]
---@return toy.Stage[]
function M.label(stages)
  local runs = {}
  for position, stage in ipairs(stages) do
    local run = (runs[stage.name] or 0) + 1
    runs[stage.name] = run
    stage.label = run == 1 and stage.name or ('%s#%d'):format(stage.name, run)
    local is_translation = stage.name == 'llvm-ir' or stage.name == 'assembly'
    local before = not is_translation and stages[position - 1] or stage
    stage.growth = stage.operations - before.operations
    stage.is_from_log = stages[1].name ~= 'input'
  end
  return stages
end

---@param stages toy.Stage[]
---@param wanted string a label or an index
---@return toy.Stage?
function M.find(stages, wanted)
  wanted = wanted == 'input' and '0' or wanted -- a log starts with a pass
  return vim.iter(stages):find(function(stage)
    return stage.label == wanted or tostring(stage.index) == wanted
  end)
end

---@param stages toy.Stage[]
---@return toy.Stage?
function M.failed(stages)
  local last = stages[#stages]
  return last and last.error and last or nil
end

---@param stage toy.Stage
---@return boolean
function M.is_unchanged(stage)
  return stage.index > 0 and not stage.changed and not stage.error
end

return M
