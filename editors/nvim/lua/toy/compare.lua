-- Finds the lines that differ between two texts.
local M = {}

---@diagnostic disable-next-line: deprecated
local diff = vim.text.diff or vim.diff

local VALUE = '%%[%w_.$-]+'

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

---@param lines string[]
---@param origins toy.Origin[]
---@return string[]
local function without_names(lines, origins)
  local bare = vim.tbl_map(function(line)
    return (line:gsub(VALUE, '%%'):gsub('^ +', ''))
  end, lines)
  -- Without their names, allocations of one shape differ only in where they came from.
  for _, origin in ipairs(origins) do
    local line, start = bare[origin.line + 1], origin.range.start
    if line and line:find('^%% = [%w.]+%(%)') then
      bare[origin.line + 1] = ('%s %d:%d'):format(line, start.line, start.character)
    end
  end
  return bare
end

---@param old string
---@param new string the same line but for its names
---@param renamed table<string, string> gains the values that the line defines
---@return boolean
local function uses_same_values(old, new, renamed)
  local next_name, is_same = new:gmatch(VALUE), true
  for name, after in old:gmatch('(' .. VALUE .. ')()') do
    local new_name = next_name()
    if old:find('^:', after) or old:find('^[%%%w_, ]* = ', after) then
      renamed[name] = new_name
    elseif renamed[name] ~= new_name then
      is_same = false
    end
  end
  return is_same or old == new
end

---One erased operation renumbers every value after it, so a line counts as unchanged here if it
---only has new names for the same values, or another indentation.
---@param old string[]
---@param new string[]
---@param old_origins toy.Origin[]
---@param new_origins toy.Origin[]
---@return toy.Hunk[]
function M.stages(old, new, old_origins, new_origins)
  local hunks, renamed, at_old, at_new = {}, {}, 1, 1
  ---@param limit integer the old line that ends a run of lines that look alike
  local function check_until(limit)
    while at_old < limit do
      if not uses_same_values(old[at_old], new[at_new], renamed) then
        table.insert(hunks, { old = at_old, removed = 1, new = at_new, added = 1 })
      end
      at_old, at_new = at_old + 1, at_new + 1
    end
  end
  local unlike = M.lists(without_names(old, old_origins), without_names(new, new_origins))
  for _, hunk in ipairs(unlike) do
    check_until(hunk.old)
    table.insert(hunks, hunk)
    at_old, at_new = hunk.old + hunk.removed, hunk.new + hunk.added
  end
  check_until(#old + 1)
  return hunks
end

return M
