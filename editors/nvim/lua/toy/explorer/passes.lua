-- What each pass and stage is for, in the words of the program that has it.
local server = require('toy.server')

local M = {}

---@class toy.CatalogEntry
---@field name string
---@field summary string
---@field options toy.CatalogEntry[]? of a pass

---@class toy.Catalog
---@field passes toy.CatalogEntry[]
---@field stages toy.CatalogEntry[]

---@type toy.Catalog
M.NONE = { passes = {}, stages = {} }

---The server reads flags as it does a RUN line.
---@param word string
---@return string
local function quote(word)
  local quoted = ("'%s'"):format((word:gsub('%%', '%%%%'):gsub("'", [['"'"']])))
  return word:find('^[%w_./+-]+$') and word or quoted
end

---@param tool string
---@return string
function M.tool_flag(tool)
  return '--tool=' .. quote(tool)
end

---The pipeline of these passes. Beside flags, such as a tool's, they must be a flag too.
---@param spellings string[]
---@param flags string[]
---@return string? pipeline nil for the standard one
function M.pipeline(spellings, flags)
  local names = table.concat(spellings, ',')
  if not flags[1] then
    return names ~= '' and names or nil
  end
  local nested = quote(('builtin.module(%s)'):format(names))
  return ('%s --pass-pipeline=%s'):format(table.concat(flags, ' '), nested)
end

---Whose passes these are, unless they are ours.
---@param pipeline string?
---@return { tool: string?, runLine: integer? }?
function M.owner(pipeline)
  local flags = ' ' .. (pipeline or '')
  local rest, tool = flags:match('%s%-%-tool=(.*)') or '', ''
  while rest:find('^%S') do
    local piece = rest:match("^'[^']*'") or rest:match('^"[^"]*"') or rest:sub(1, 1)
    tool, rest = tool .. (#piece > 1 and piece:sub(2, -2) or piece), rest:sub(#piece + 1)
  end
  if tool ~= '' then
    return { tool = (tool:gsub('%%%%', '%%')) }
  end
  local run_line = flags:match('%s%-%-run%-line=(%d+)')
  return run_line and { runLine = tonumber(run_line) }
end

---Another tool's `cse` is not ours, so each has its own catalogue. This may start the tool.
---@param source integer
---@param pipeline string?
---@param on_reply fun(failure: string?, catalog: toy.Catalog?)
---@return fun() cancel
function M.fetch(source, pipeline, on_reply)
  local owner = M.owner(pipeline)
  local file = { textDocument = server.document(source) }
  local params = owner and vim.tbl_extend('error', owner, file)
  return server.request(source, 'toy/passCatalog', params, on_reply)
end

---@param entries toy.CatalogEntry[]?
---@param name string?
---@return toy.CatalogEntry?
function M.find(entries, name)
  return vim.iter(entries or {}):find(function(entry)
    return entry.name == name
  end)
end

---@param catalog toy.Catalog
---@param name string of a stage
---@return string?
function M.summary(catalog, name)
  local entry = M.find(catalog.stages, name) or M.find(catalog.passes, name)
  return entry and entry.summary
end

return M
