-- What each pass and stage is for, in the server's words.
local server = require('toy.server')

local M = {}

local COMPLETION_WAIT_MS = 2000

---@class toy.CatalogEntry
---@field name string
---@field summary string

---@type { passes: toy.CatalogEntry[], stages: toy.CatalogEntry[] }
local catalog = { passes = {}, stages = {} }

---The server answers at once, so the catalogue arrives before any stage that is asked for later.
---@param source integer
---@param on_done fun()?
function M.fetch(source, on_done)
  server.request(source, 'toy/passCatalog', nil, function(_, result)
    catalog = result or catalog
    if on_done then
      on_done()
    end
  end)
end

---For completion, which cannot wait for a callback.
---@param source integer
---@return string[] sorted
function M.names(source)
  local is_done = false
  M.fetch(source, function()
    is_done = true
  end)
  vim.wait(COMPLETION_WAIT_MS, function()
    return is_done
  end, 10)
  local names = vim.tbl_map(function(pass)
    return pass.name
  end, catalog.passes)
  table.sort(names)
  return names
end

---@param name string of a stage
---@return string?
function M.summary(name)
  local entry = vim.iter({ catalog.stages, catalog.passes }):flatten():find(function(each)
    return each.name == name
  end)
  return entry and entry.summary
end

return M
