-- The pass explorer's actions. There is one explorer; it turns to the buffer that calls it.
local Session = require('toy.explorer.session')
local changes = require('toy.explorer.changes')
local failure = require('toy.explorer.failure')
local hover = require('toy.explorer.hover')
local link = require('toy.explorer.link')
local list = require('toy.explorer.list')
local run = require('toy.run')
local server = require('toy.server')
local stages = require('toy.explorer.stages')
local steps = require('toy.explorer.steps')
local view = require('toy.explorer.view')

local M = {}

local TYPING_PAUSE_MS = 150
local GROUP = 'toy.explorer'

local timer = assert(vim.uv.new_timer())

---@type toy.Session?
local session

local function end_session()
  if session then
    session:finish()
  end
  session = nil
  link.set(nil)
  vim.api.nvim_create_augroup(GROUP, { clear = true })
end

local function close_windows()
  view.stage:close()
  view.list:close()
end

function M.close()
  end_session()
  close_windows()
end

---Catches up with windows that the user has closed.
local function tidy()
  if not view.stage:window() then
    link.set(nil)
  end
  local has_windows = view.stage:window() or view.list:window()
  if session and not (has_windows and vim.api.nvim_buf_is_loaded(session.source)) then
    M.close()
  end
end

---@param watched toy.Session
local function watch(watched)
  local refresh = vim.schedule_wrap(function()
    if session == watched and vim.api.nvim_buf_is_loaded(watched.source) then
      watched:refresh()
    end
  end)
  ---@return boolean detach
  local function on_change()
    if session == watched then
      timer:start(TYPING_PAUSE_MS, 0, refresh)
    end
    return session ~= watched
  end
  local callbacks = { on_lines = on_change, on_changedtick = on_change, on_reload = on_change }
  vim.api.nvim_buf_attach(watched.source, false, callbacks)

  -- :edit unloads the buffer, which ends the subscription above.
  vim.api.nvim_create_autocmd('BufUnload', {
    group = GROUP,
    buffer = watched.source,
    callback = vim.schedule_wrap(function()
      tidy()
      if session == watched then
        vim.api.nvim_create_augroup(GROUP, { clear = true })
        watch(watched)
        watched:refresh()
      end
    end),
  })
  vim.api.nvim_create_autocmd('BufWipeout', { group = GROUP, callback = vim.schedule_wrap(tidy) })
  vim.api.nvim_create_autocmd({ 'CursorMoved', 'CursorMovedI' }, {
    group = GROUP,
    callback = function()
      local chosen = vim.api.nvim_get_current_buf() == view.list.buffer and list.moved_to()
      if chosen then
        M.show_step(watched.source, chosen.stage.label, chosen.step)
      else
        link.follow_cursor(true)
      end
    end,
  })
end

---@param source integer
---@return toy.Session
local function session_for(source)
  if not view.stage:is_in_sight() and not view.list:is_in_sight() then
    close_windows() -- any that another tab page has
  end
  if not session or session.source ~= source then
    end_session()
    session = Session.new(source)
    watch(session)
  end
  return session
end

local function describe_operation()
  if session then
    hover.describe_operation(session.source)
  end
end

local function enter_stage()
  local row = list.row_at(vim.fn.line('.'))
  if session and row then
    M.show_step(session.source, row.stage.label, row.step)
    if row.refusal and row.refusal.range then
      link.jump_to_source(row.refusal.range)
    elseif not failure.jump(session.source, row.stage) then
      vim.api.nvim_set_current_win(assert(view.stage:window()))
    end
  end
end

local function enter_source()
  local stage = session and stages.find(session.stages, session.wanted)
  if not (session and failure.jump(session.source, stage)) then
    link.jump_to_source()
  end
end

---@param source integer
---@return toy.Session
local function open_stage(source)
  local current = session_for(source)
  if not view.stage:window() then
    current.shown = nil
    view.open_stage(source)
    view.stage:map('<CR>', enter_source, 'Go to the source of this line')
    view.stage:map('K', describe_operation, 'Describe this operation or value')
    for key, direction in pairs({ [']c'] = 1, ['[c'] = -1 }) do
      view.stage:map(key, function()
        changes.jump(direction)
      end, 'Go to another change')
    end
  end
  return current
end

---@param source integer
---@param wanted string? a stage's label or index; nil keeps the stage and its step
---@param step integer?
function M.show_step(source, wanted, step)
  local current = open_stage(source)
  if wanted then
    current.wanted, current.step = wanted, step
  end
  current:draw()
end

---@param source integer
---@param wanted string?
function M.show_stage(source, wanted)
  M.show_step(source, wanted, nil)
end

---Acts once the stage on view is up to date. If there is none, it opens one.
---@param source integer
---@param action toy.StageAction
function M.with_stage(source, action)
  local current = open_stage(source)
  current.on_shown = action
  current:draw()
end

---Unfolds the stage on view and goes to its first step, or folds it again.
---@param source integer
---@param number string? of a step to go to
function M.toggle_steps(source, number)
  if number and not number:find('^[1-9]%d*$') then
    vim.notify('toy: :Toy steps takes the number of a step, from 1', vim.log.levels.WARN)
    return
  end
  ---@param current toy.Session
  ---@param stage toy.Stage
  local function toggle(current, stage)
    if steps.tally(stage) == '' then
      local is_ours = not (current.tool or stage.is_from_log)
      local reason = is_ours and 'this stage has no steps' or "only toyc's own passes have steps"
      vim.notify('toy: ' .. reason)
      return
    end
    local unfolds = number ~= nil or not current.unfolded[stage.label]
    current.unfolded[stage.label] = unfolds or nil
    M.show_step(source, stage.label, unfolds and tonumber(number or 1) or nil)
  end
  -- At once if possible, since a key that follows counts on it.
  local current = open_stage(source)
  local stage = current.tick and stages.find(current.stages, current.wanted)
  if stage then
    toggle(current, stage)
  else
    M.with_stage(source, toggle)
  end
end

---Opens the definition of the step's rule, above the source.
---@param source integer
function M.go_to_rule(source)
  M.with_stage(source, function(current)
    local step = current:wanted_step()
    if not (step and step.home) then
      vim.notify('toy: ' .. (step and 'this rule is built in' or 'go to a step first'))
      return
    end
    local buffer, above = vim.uri_to_bufnr(step.home.uri), math.max(vim.fn.bufwinid(source), 0)
    if vim.fn.bufwinid(buffer) == -1 then
      vim.api.nvim_open_win(buffer, true, { split = 'above', win = above })
    end
    vim.lsp.util.show_document(step.home, 'utf-16', { reuse_win = true, focus = true })
  end)
end

---@param source integer
---@param wanted string?
function M.show_passes(source, wanted)
  M.show_stage(source, wanted)
  view.open_list(source)
  view.list:map('<CR>', enter_stage, 'Go to this stage')
  session_for(source):draw_list()
  vim.api.nvim_set_current_win(assert(view.list:window()))
end

---@param source integer
---@param direction 1|-1
function M.step(source, direction)
  local current = session_for(source)
  local stage, step =
    steps.neighbor(current:listed(), current.unfolded, current.wanted, current.step, direction)
  M.show_step(source, stage and stage.label, step)
end

---@param source integer
---@param wanted string? with a stage, the diff is always turned on
function M.toggle_diff(source, wanted)
  local current = open_stage(source)
  if current.step and not wanted then
    current.hides_step_diff = not current.hides_step_diff
    current:draw()
    return
  end
  current.shows_diff = wanted ~= nil or not current.shows_diff
  if current.shows_diff then
    current.shown = nil -- as a new stage, it scrolls to a change
    wanted = wanted or (current.wanted == 'input' and '1' or nil) -- the input has no diff
  end
  M.show_stage(source, wanted)
end

---@param source integer
function M.toggle_unchanged(source)
  local current = session_for(source)
  current.hides_unchanged = not current.hides_unchanged
  M.show_passes(source)
end

---@param source integer
---@param pipeline string? nil for the standard one
function M.set_pipeline(source, pipeline)
  local current = session_for(source)
  current.pipeline, current.tick = pipeline, nil
  M.show_passes(source)
end

---Of a split file, adds the flag for the part under the cursor.
---@param source integer
---@param flags string
---@param on_flags fun(flags: string)
function M.with_part(source, flags, on_flags)
  local window = vim.api.nvim_get_current_buf() == source and 0 or vim.fn.bufwinid(source)
  local line = window == -1 and 0 or vim.api.nvim_win_get_cursor(window)[1] - 1
  local position = { line = line, character = 0 }
  local params = { textDocument = server.document(source), position = position }
  server.request(source, 'toy/part', params, function(problem, result)
    if problem then
      vim.notify('toy: ' .. problem, vim.log.levels.WARN)
    elseif vim.api.nvim_buf_is_loaded(source) then
      on_flags(result.count > 1 and ('%s --part=%d'):format(flags, result.part) or flags)
    end
  end)
end

---@param source integer
---@param pipeline string
function M.show_pipeline(source, pipeline)
  M.with_part(source, pipeline, function(flags)
    local current = session_for(source)
    current.wanted, current.step = 'input', nil
    M.set_pipeline(source, flags)
  end)
end

---Shows the report, and what the guilty pass changed unless the stages have changed meanwhile.
---@param source integer
function M.bisect(source)
  M.show_passes(source)
  local current = session_for(source)
  local subject = current:subject()
  run.launch(source, {
    title = 'Bisection of',
    is_prose = true,
    method = 'toy/bisect',
    params = current:params({}),
    finish = function(result)
      local is_same = session == current and vim.deep_equal(current:subject(), subject)
      if is_same and type(result.index) == 'number' then
        current.blame = { index = result.index, subject = subject }
        M.toggle_diff(source, tostring(result.index))
      end
      return result.report, nil
    end,
    again = function()
      M.bisect(source)
    end,
  })
end

function M.refresh()
  if session and vim.api.nvim_buf_is_loaded(session.source) then
    session.blame = nil
    session:refresh()
  end
end

---@param source integer
---@return string?
function M.pipeline(source)
  return session and session.source == source and session.pipeline or nil
end

---@return integer? source that is being explored
function M.source()
  return session and session.source
end

---For completion, which cannot wait for a callback.
---@param source integer
---@return toy.Stage[]
function M.fetch_stages(source)
  local probe = Session.new(source)
  probe.pipeline = M.pipeline(source)
  local result = server.await(function(on_reply)
    return server.request(source, 'toy/passes', probe:params({}), on_reply)
  end)
  return result and stages.label(result.stages) or {}
end

return M
