-- Draws a diff into the stage: added lines are marked, and removed ones stand between the lines.
local Pane = require('toy.pane')
local compare = require('toy.compare')

local M = {}

local BELOW_SYNTAX = 50

local namespace = vim.api.nvim_create_namespace('toy.changes')

---The lines at which a change starts, in order.
---@type integer[]
local starts = {}

---@type table<integer, true>
local added_lines = {}

---@param buffer integer
function M.clear(buffer)
  starts, added_lines = {}, {}
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
end

---@param buffer integer
---@param removed string[]
---@param line integer that they stood before, from 1
local function draw_removed(buffer, removed, line)
  vim.api.nvim_buf_set_extmark(buffer, namespace, math.max(line - 2, 0), 0, {
    virt_lines = vim.tbl_map(function(text)
      return { { text, 'ToyRemoved' } }
    end, removed),
    virt_lines_above = line == 1,
    virt_lines_overflow = 'scroll',
  })
end

---@param buffer integer
---@param line integer from 1
local function draw_added(buffer, line)
  added_lines[line] = true
  local mark = { end_row = line, hl_group = 'ToyAdded', hl_eol = true, priority = BELOW_SYNTAX }
  vim.api.nvim_buf_set_extmark(buffer, namespace, line - 1, 0, mark)
end

---A line that has only moved into or out of a region is not a change.
---@param lines string[]
---@return string[]
local function unindented(lines)
  return vim.tbl_map(function(line)
    return (line:gsub('^ +', ''))
  end, lines)
end

---@param buffer integer the stage
---@param shown toy.StageText
---@param before toy.StageText with its values named as in `shown`
---@return string tally
function M.draw(buffer, shown, before)
  M.clear(buffer)
  local old, new = Pane.split(before.text), Pane.split(shown.text)
  local added, removed, removed_before = 0, 0, {}
  for _, hunk in ipairs(compare.lists(unindented(old), unindented(new))) do
    if not added_lines[hunk.new - 1] then
      table.insert(starts, math.min(hunk.new, #new))
    end
    for offset = 0, hunk.removed - 1 do
      -- Lines that were rewritten one for one read best in pairs.
      local line = hunk.new + (hunk.removed == hunk.added and offset or 0)
      removed_before[line] = removed_before[line] or {}
      table.insert(removed_before[line], old[hunk.old + offset])
    end
    for line = hunk.new, hunk.new + hunk.added - 1 do
      draw_added(buffer, line)
    end
    added, removed = added + hunk.added, removed + hunk.removed
  end
  for line, lines in pairs(removed_before) do
    draw_removed(buffer, lines, line)
  end
  return ('+%d -%d'):format(added, removed)
end

---@param line integer
---@return boolean
function M.is_added(line)
  return added_lines[line] == true
end

---Moves the cursor of the current window to the next or previous change.
---@param direction 1|-1
function M.jump(direction)
  local cursor, candidates = vim.fn.line('.'), vim.iter(starts)
  local target = (direction == 1 and candidates or candidates:rev()):find(function(line)
    return (line - cursor) * direction > 0
  end)
  vim.fn.cursor(target or cursor, 1)
end

---Scrolls to the first change, unless one is in sight.
---@param window integer
function M.reveal(window)
  vim.api.nvim_win_call(window, function()
    for line = vim.fn.line('w0'), vim.fn.line('w$') do
      if added_lines[line] or vim.list_contains(starts, line) then
        return
      end
    end
    if starts[1] then
      local top = math.max(starts[1] - 3, 1)
      vim.fn.winrestview({ lnum = math.max(starts[1] - 1, 1), col = 0, topline = top })
    end
  end)
  -- Lines that were removed above the first are in sight only if the window is scrolled to them.
  if starts[1] == 1 and vim.fn.line('w0', window) == 1 then
    vim.fn.win_execute(window, ('normal! %d\25'):format(vim.fn.winheight(window) / 4 + 1))
  end
end

return M
