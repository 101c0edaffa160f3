-- The user's options, from vim.g.toy.
local M = {}

---@class toy.Config
---@field server string a path, or a name on PATH
---@field mlir boolean whether to serve .mlir files
---@field tablegen boolean whether to serve .td files
---@field optimize boolean
---@field lenses boolean
---@field hints { shapes: boolean, values: boolean }
---@field run { timeoutSeconds: number, maxOutputBytes: integer }

---@type toy.Config
local DEFAULTS = {
  server = 'toy-lsp',
  mlir = true,
  tablegen = true,
  optimize = true,
  lenses = true,
  hints = { shapes = true, values = true },
  run = { timeoutSeconds = 30, maxOutputBytes = 1048576 },
}

---@param default any
---@param given any
---@param name string
---@param problems string[] gains a line for each part of `given` that is not used
---@return any
local function merge(default, given, name, problems)
  if given == nil then
    return vim.deepcopy(default)
  elseif type(given) ~= type(default) then
    table.insert(problems, ('%s must be a %s'):format(name, type(default)))
    return vim.deepcopy(default)
  elseif type(default) ~= 'table' then
    return given
  end
  for key in pairs(given) do
    if default[key] == nil then
      table.insert(problems, ('%s.%s is not an option'):format(name, key))
    end
  end
  local merged = {}
  for key, value in pairs(default) do
    merged[key] = merge(value, given[key], name .. '.' .. key, problems)
  end
  return merged
end

---@return string[]
function M.problems()
  local problems = {}
  merge(DEFAULTS, vim.g.toy, 'vim.g.toy', problems)
  return problems
end

---@return toy.Config
function M.get()
  local problems = {}
  local config = merge(DEFAULTS, vim.g.toy, 'vim.g.toy', problems)
  for _, problem in ipairs(problems) do
    vim.notify_once('toy: ' .. problem, vim.log.levels.WARN)
  end
  return config
end

---@param optimize boolean
function M.set_optimize(optimize)
  local given = type(vim.g.toy) == 'table' and vim.g.toy or {}
  vim.g.toy = vim.tbl_extend('force', given, { optimize = optimize })
end

return M
