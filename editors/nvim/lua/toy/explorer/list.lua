-- Draws the list of stages.
local passes = require('toy.explorer.passes')
local stages = require('toy.explorer.stages')

local M = {}

local FIGURES_WIDTH = 30
local USUAL_LABEL_WIDTH = #'toy-shape-inference'

local namespace = vim.api.nvim_create_namespace('toy.stages')

---The stage of each line.
---@type toy.Stage[]
local rows = {}

---Where the cursor was last seen or put, to tell the user's moves from those of a redraw.
local cursor_row = 1

---@param stage toy.Stage
---@param is_current boolean
---@param width integer of the column of labels
---@return string line, string? highlight
local function describe(stage, is_current, width)
  local label = stage.label .. (' '):rep(width - #stage.label)
  local head = ('%s%2d %s'):format(is_current and '>' or ' ', stage.index, label)
  if stage.error then
    return head .. '  failed', 'ToyStageFailed'
  end
  local is_unchanged = stages.is_unchanged(stage)
  local growth = is_unchanged and '=' or stage.growth ~= 0 and ('%+d'):format(stage.growth) or ''
  local line = ('%s %5d ops %5s'):format(head, stage.operations, growth)
  if not stage.is_from_log then
    line = ('%s %6.2f ms'):format(line, stage.microseconds / 1000)
  end
  return line, is_current and 'ToyStageCurrent' or is_unchanged and 'ToyStageUnchanged' or nil
end

---@param text string
---@param columns integer
---@return string[] lines indented to stand under a stage's name
local function wrap(text, columns)
  local lines = {}
  for paragraph in text:gmatch('[^\n]+') do
    local first = #lines + 1
    for word in paragraph:gmatch('%S+') do
      if lines[first] and #lines[#lines] + #word + 1 < columns then
        lines[#lines] = lines[#lines] .. ' ' .. word
      else
        table.insert(lines, '      ' .. word)
      end
    end
  end
  return lines
end

---@param pane toy.Pane
---@param listed toy.Stage[]
---@param current string the label of the stage on view
---@param problem string? why there are no stages
---@param catalog toy.Catalog
function M.draw(pane, listed, current, problem, catalog)
  local window = assert(pane:window())
  local columns, width = vim.api.nvim_win_get_width(window), 0
  for _, stage in ipairs(listed) do
    width = math.max(width, #stage.label)
  end
  width = math.min(width, math.max(columns - FIGURES_WIDTH, USUAL_LABEL_WIDTH))

  local lines, highlights, current_row = {}, {}, nil
  rows = {}
  ---@param stage toy.Stage?
  ---@param message string?
  ---@param group string
  local function add_message(stage, message, group)
    for _, line in ipairs(wrap(message or '', columns)) do
      local row = #lines + 1
      lines[row], highlights[row], rows[row] = line, group, stage
    end
  end
  for _, stage in ipairs(listed) do
    local row = #lines + 1
    lines[row], highlights[row] = describe(stage, stage.label == current, width)
    rows[row] = stage
    current_row = stage.label == current and row or current_row
    for _, warning in ipairs(stage.warnings or {}) do
      add_message(stage, 'warning: ' .. warning, 'ToyStageWarning')
    end
    if stage.is_guilty then
      add_message(stage, 'The output first differs here.', 'ToyStageFailed')
    end
    add_message(stage, stage.error, 'ToyStageFailed')
  end
  add_message(nil, problem, 'ToyStageFailed')

  local view = vim.api.nvim_win_call(window, vim.fn.winsaveview)
  pane:set_lines(lines)
  vim.api.nvim_buf_clear_namespace(pane.buffer, namespace, 0, -1)
  for row, group in pairs(highlights) do
    local mark = { end_col = #lines[row], hl_group = group }
    vim.api.nvim_buf_set_extmark(pane.buffer, namespace, row - 1, 0, mark)
  end
  local remark = {}
  if current_row then
    local stage = rows[current_row]
    local summary = not stage.error and passes.summary(catalog, stage.name)
    if summary and stage.spelling and stage.spelling ~= stage.name then
      summary = stage.spelling .. '\n' .. summary
    end
    remark = vim.tbl_map(function(line)
      return { { line, 'ToyRemark' } }
    end, wrap(summary or '', columns))
    local mark = { virt_lines = remark }
    vim.api.nvim_buf_set_extmark(pane.buffer, namespace, current_row - 1, 0, mark)
    view.lnum = (rows[view.lnum] or {}).label == current and view.lnum or current_row
  end
  local room = vim.fn.winheight(window) - #remark
  view.topline = math.max(math.min(view.topline, #lines - room + 1), view.lnum - room + 1, 1)
  vim.api.nvim_win_call(window, function()
    vim.fn.winrestview(view)
  end)
  cursor_row = vim.api.nvim_win_get_cursor(window)[1]
end

---@param row integer from 1
---@return toy.Stage?
function M.stage_at(row)
  return rows[row]
end

---@return toy.Stage? stage that the user has just moved the list's cursor to
function M.moved_to()
  local previous = cursor_row
  cursor_row = vim.fn.line('.')
  return cursor_row ~= previous and rows[cursor_row] or nil
end

return M
