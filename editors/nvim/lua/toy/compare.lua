-- Finds the lines that differ between two texts.
local M = {}

---@diagnostic disable-next-line: deprecated
local diff = vim.text.diff or vim.diff

---@class toy.Hunk
---@field old integer where it starts in the old list, from 1
---@field removed integer
---@field new integer where it starts in the new list, from 1
---@field added integer

---@param old string[]
---@param new string[]
---@return toy.Hunk[]
function M.lists(old, new)
  local before, after = table.concat(old, '\n') .. '\n', table.concat(new, '\n') .. '\n'
  local found = diff(before, after, { result_type = 'indices', indent_heuristic = true })
  return vim.tbl_map(function(indices)
    local old_start, removed, new_start, added = unpack(indices)
    return {
      old = removed == 0 and old_start + 1 or old_start,
      removed = removed,
      new = added == 0 and new_start + 1 or new_start,
      added = added,
    }
  end, found --[[@as integer[][] ]])
end

return M
