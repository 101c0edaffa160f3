-- Draws the list of stages, with the steps and refusals of those that are unfolded.
local passes = require('toy.explorer.passes')
local stages = require('toy.explorer.stages')
local steps = require('toy.explorer.steps')

local M = {}

local FIGURES_WIDTH = 30
local USUAL_LABEL_WIDTH = #'toy-shape-inference'

local namespace = vim.api.nvim_create_namespace('toy.stages')

---What a line stands for.
---@class toy.Row
---@field stage toy.Stage
---@field step integer?
---@field refusal toy.Refusal?

---@type toy.Row[]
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
  local tally = steps.tally(stage)
  line = tally ~= '' and line .. '  ' .. tally or line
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

---@alias toy.AddLine fun(line: string, group: string?, row: toy.Row?)

---A page's neighbours get a line each, which leads to their nearest step.
---@param add toy.AddLine
---@param stage toy.Stage
---@param page toy.StepPage
---@param current integer? the step on view, if it is this stage's
local function add_steps(add, stage, page, current)
  local last = page.from + #page.steps - 1
  if page.from > 1 then
    local row = { stage = stage, step = page.from - 1 }
    add(('      steps 1 to %d ...'):format(row.step), 'ToyRemark', row)
  end
  for _, step in ipairs(page.steps) do
    local row, name = { stage = stage, step = step.step }, ('%d. %s'):format(step.step, step.rule)
    local line = step.step == current and '>   ' .. name or ('    %s: %s'):format(name, step.remark)
    add((line:gsub('\n', ' ')), step.step == current and 'ToyStageCurrent' or nil, row)
  end
  if page.steps[1] and last < (stage.steps or 0) then
    local row = { stage = stage, step = last + 1 }
    add(('      steps %d to %d ...'):format(row.step, stage.steps), 'ToyRemark', row)
  end
end

---@param row toy.Row that of the stage or step on view
---@param session toy.Session
---@return string? remark to stand under it
local function remark_on(row, session)
  local stage, step = row.stage, steps.find(session.pages[row.stage.label], row.step)
  if step then
    local home = step.home and vim.fs.basename(vim.uri_to_fname(step.home.uri))
    return step.remark .. (home and ('\ngd goes to the rule, in %s'):format(home) or '')
  end
  local summary = not stage.error and passes.summary(session.catalog, stage.name) or nil
  if summary and stage.spelling and stage.spelling ~= stage.name then
    return stage.spelling .. '\n' .. summary
  end
  return summary
end

---@param pane toy.Pane
---@param session toy.Session
function M.draw(pane, session)
  local listed = session:listed()
  local window = assert(pane:window())
  local columns, width = vim.api.nvim_win_get_width(window), 0
  for _, stage in ipairs(listed) do
    width = math.max(width, #stage.label)
  end
  width = math.min(width, math.max(columns - FIGURES_WIDTH, USUAL_LABEL_WIDTH))

  ---@param row toy.Row?
  ---@return boolean
  local function is_current(row)
    return row ~= nil and row.stage.label == session.wanted and row.step == session.step
  end
  local lines, highlights, current_row = {}, {}, nil
  rows = {}
  ---@type toy.AddLine
  local function add(line, group, row)
    local at = #lines + 1
    lines[at], highlights[at], rows[at] = line, group, row
    current_row = current_row or is_current(row) and at or nil
  end
  ---@param row toy.Row?
  ---@param message string?
  ---@param group string
  local function add_message(row, message, group)
    for _, line in ipairs(wrap(message or '', columns)) do
      add(line, group, row)
    end
  end
  for _, stage in ipairs(listed) do
    local row = { stage = stage }
    local line, group = describe(stage, is_current(row), width)
    add(line, group, row)
    for _, warning in ipairs(stage.warnings or {}) do
      add_message(row, 'warning: ' .. warning, 'ToyStageWarning')
    end
    if stage.is_guilty then
      add_message(row, 'The output first differs here.', 'ToyStageFailed')
    end
    add_message(row, stage.error, 'ToyStageFailed')
    local page = session.unfolded[stage.label] and session.pages[stage.label]
    if page then
      add_steps(add, stage, page, stage.label == session.wanted and session.step or nil)
      add_message(row, page.failure, 'ToyStageFailed')
      for _, refusal in ipairs(page.refusals) do
        local place = refusal.range and ('line %d: '):format(refusal.range.start.line + 1) or ''
        local own_row = { stage = stage, refusal = refusal }
        add_message(own_row, place .. refusal.remark, 'ToyStageWarning')
      end
    end
  end
  add_message(nil, session.failure, 'ToyStageFailed')

  local view = vim.api.nvim_win_call(window, vim.fn.winsaveview)
  pane:set_lines(lines)
  vim.api.nvim_buf_clear_namespace(pane.buffer, namespace, 0, -1)
  for row, group in pairs(highlights) do
    local mark = { end_col = #lines[row], hl_group = group }
    vim.api.nvim_buf_set_extmark(pane.buffer, namespace, row - 1, 0, mark)
  end
  local remark = {}
  if current_row then
    remark = vim.tbl_map(function(line)
      return { { line, 'ToyRemark' } }
    end, wrap(remark_on(rows[current_row], session) or '', columns))
    local mark = { virt_lines = remark }
    vim.api.nvim_buf_set_extmark(pane.buffer, namespace, current_row - 1, 0, mark)
    view.lnum = is_current(rows[view.lnum]) and view.lnum or current_row
  end
  local room = vim.fn.winheight(window) - #remark
  view.topline = math.max(math.min(view.topline, #lines - room + 1), view.lnum - room + 1, 1)
  vim.api.nvim_win_call(window, function()
    vim.fn.winrestview(view)
  end)
  cursor_row = vim.api.nvim_win_get_cursor(window)[1]
end

---@return toy.Row? row under the list's cursor
function M.current()
  return rows[cursor_row]
end

---@param line integer from 1
---@return toy.Row?
function M.row_at(line)
  return rows[line]
end

---@return toy.Row? row that the user has just moved the list's cursor to
function M.moved_to()
  local previous = cursor_row
  cursor_row = vim.fn.line('.')
  return cursor_row ~= previous and rows[cursor_row] or nil
end

return M
