-- Keeps the explorer's windows in step with one source buffer.
local changes = require('toy.explorer.changes')
local config = require('toy.config')
local failure_mark = require('toy.explorer.failure')
local link = require('toy.explorer.link')
local list = require('toy.explorer.list')
local log = require('toy.log')
local passes = require('toy.explorer.passes')
local server = require('toy.server')
local stages = require('toy.explorer.stages')
local steps = require('toy.explorer.steps')
local view = require('toy.explorer.view')

---@alias toy.StageAction fun(session: toy.Session, stage: toy.Stage, shown: toy.StageText)

---@class toy.Session
---@field source integer buffer, which may stand in for a log
---@field wanted string the label or index of the stage to show; it outlasts errors in the source
---@field step integer? the step of that stage to show, from 1
---@field shown string? the label of the stage whose text is on view
---@field shown_step integer?
---@field on_shown toy.StageAction? waits for that text
---@field unfolded table<string, true> the labels of the stages whose steps are listed
---@field pages table<string, toy.StepPage> the steps at hand, by their stage's label
---@field tool string? the program whose passes these are, unless they are ours
---@field stages toy.Stage[]
---@field failure string? why there are no stages
---@field tick integer? the source's changedtick for which `stages` holds
---@field pipeline string? nil for the standard one
---@field hides_unchanged boolean?
---@field shows_diff boolean?
---@field hides_step_diff boolean? one step is hard to find in a whole text, so its diff starts on
---@field blame { index: integer, subject: table }? what bisecting has found
---@field catalog toy.Catalog
---@field catalog_owner table? whose passes it has
---@field cancel fun()? ends the request under way
---@field cancel_catalog fun()?
local Session = {}
Session.__index = Session

---@param source integer
---@return toy.Session
function Session.new(source)
  local fields = { source = source, wanted = 'input', stages = {}, catalog = passes.NONE }
  fields.unfolded, fields.pages = {}, {}
  return setmetatable(fields, Session)
end

function Session:stop()
  if self.cancel then
    self.cancel()
  end
end

function Session:finish()
  self:stop()
  if self.cancel_catalog then
    self.cancel_catalog()
  end
  failure_mark.clear()
  log.close(self.source)
end

---@class toy.StageChoice
---@field index integer?
---@field alignedWith integer? the index of the stage whose names the values are to have
---@field step integer?
---@field alignedWithStep integer?
---@field from integer? the first step of a page
---@field line integer? of the stage, around which a graph is cut

---@param choice toy.StageChoice
---@return table
function Session:params(choice)
  return vim.tbl_extend('error', choice, {
    textDocument = server.document(self.source),
    optimize = config.get().optimize,
    pipeline = self.pipeline,
  })
end

---@return table subject which differs once the text or the passes do
function Session:subject()
  return { self:params({}), vim.api.nvim_buf_get_changedtick(self.source) }
end

---Supersedes the request under way. A reply about older text is dropped: a refresh follows.
---@param method string
---@param choice toy.StageChoice
---@param on_reply fun(failure: string?, result: any)
function Session:ask(method, choice, on_reply)
  self:stop()
  local tick = vim.api.nvim_buf_get_changedtick(self.source)
  self.cancel = server.request(self.source, method, self:params(choice), function(failure, result)
    local is_loaded = vim.api.nvim_buf_is_loaded(self.source)
    if is_loaded and vim.api.nvim_buf_get_changedtick(self.source) == tick then
      on_reply(failure, result)
    end
  end)
end

---@return toy.Stage[]
function Session:listed()
  return vim.tbl_filter(function(stage)
    local is_idle = stages.is_unchanged(stage) and not (stage.warnings or {})[1]
    return not (self.hides_unchanged and is_idle) or stage.label == self.wanted
  end, self.stages)
end

---After the list, so that the user is asked about a tool once. Nothing waits for it.
function Session:fetch_catalog()
  local is_known = self.stages[1] and not self.stages[1].is_from_log
  local owner = is_known and (passes.owner(self.pipeline) or {}) or nil
  if self.cancel_catalog then
    self.cancel_catalog()
  end
  if not vim.deep_equal(owner, self.catalog_owner) then
    self.catalog, self.catalog_owner = passes.NONE, owner
  end
  if not is_known then
    return
  end
  self.cancel_catalog = passes.fetch(self.source, self.pipeline, function(_, catalog)
    local is_new = catalog and not vim.deep_equal(catalog, self.catalog)
    self.catalog = catalog or self.catalog
    if is_new and self.tick and vim.api.nvim_buf_is_loaded(self.source) then
      self:draw()
    end
  end)
end

function Session:draw_list()
  if view.list:window() then
    local standard = config.get().optimize and 'optimized' or 'not optimized'
    local blame = self.blame and vim.deep_equal(self.blame.subject, self:subject()) and self.blame
    for _, stage in ipairs(self.stages) do
      stage.is_guilty = blame and blame.index == stage.index
    end
    local log_name = vim.fs.basename(log.path(self.source))
    view.list:set_title('Passes: ' .. (log_name or self.pipeline or standard))
    list.draw(view.list, self)
  end
end

---Says why the wanted stage cannot be had. Its last text stays, so that a typo loses no place.
---@param problem string
function Session:show_problem(problem)
  link.set(nil)
  if self.on_shown then
    self.on_shown = nil
    vim.notify('toy: ' .. problem:match('[^\n]*'), vim.log.levels.WARN)
  end
  if not view.stage:window() then
    return
  elseif self.shown == self.wanted then
    view.stage:set_problem(self.wanted .. ' (out of date)', problem)
  else
    self.shown = nil
    view.stage:set_problem(self.wanted, 'not available')
    view.show(problem, nil)
  end
end

---@class toy.StageText
---@field language string
---@field text string
---@field origins toy.Origin[]

---@return toy.Step? step that is wanted, once its page is at hand
function Session:wanted_step()
  return steps.find(self.pages[self.wanted], self.step)
end

---@param stage toy.Stage
---@param shown toy.StageText
---@param before toy.StageText? to compare with
function Session:show_text(stage, shown, before)
  local step = self:wanted_step()
  local is_same_stage = self.shown == stage.label and self.shown_step == self.step
  self.shown, self.shown_step = stage.label, self.step
  view.show(shown.text, shown.language)
  local has_list = view.list:window() ~= nil
  local remark = not has_list and passes.summary(self.catalog, stage.name) or nil
  local tally = before and changes.draw(view.stage.buffer, shown, before)
  if step then
    remark = has_list and tally or ('%s: %s'):format(step.rule, step.remark)
  elseif tally then
    remark = ('diff against %s: %s'):format(self.stages[stage.index].label, tally)
  elseif self.shows_diff then
    remark = stage.index == 0 and 'no stage before'
      or 'no diff: the stage before is in another language'
  end
  local note = stages.is_unchanged(stage) and ' (unchanged)' or ''
  note = step and (', step %d/%d'):format(step.step, stage.steps) or note
  local title = ('%d/%d %s%s'):format(stage.index, #self.stages - 1, stage.label, note)
  if not (has_list or step) and (stage.warnings or {})[1] then
    local warnings = table.concat(stage.warnings, '; ')
    view.stage:set_title(title, 'warning: ' .. warnings, 'ToyStageWarning')
  else
    view.stage:set_title(title, remark)
  end

  link.set({
    source = self.source,
    stage = view.stage.buffer,
    origins = log.path(self.source) and {} or shown.origins,
    tick = vim.api.nvim_buf_get_changedtick(self.source),
  })
  if is_same_stage then
    link.follow_cursor(false)
  else
    if not step then
      link.restore_focus()
    end
    changes.reveal(assert(view.stage:window()))
  end
  local row = vim.api.nvim_get_current_buf() == view.list.buffer and list.current() or nil
  local subject = step or row and row.refusal
  if subject and subject.range then
    link.touch(subject.range, not step or not is_same_stage)
  end

  local on_shown = self.on_shown
  self.on_shown = nil
  if on_shown then
    on_shown(self, stage, shown)
  end
end

---@param choice toy.StageChoice
---@param on_text fun(text: toy.StageText)
function Session:fetch_text(choice, on_text)
  self:ask('toy/stage', choice, function(failure, result)
    if failure then
      self:show_problem(failure)
    elseif view.stage:window() then
      on_text(result)
    end
  end)
end

---@param stage toy.Stage
function Session:show_stage(stage)
  local index, step = stage.index, self.step
  local earlier = step and { index = index, step = step - 1, alignedWithStep = step }
    or { index = index - 1 }
  earlier.alignedWith = index
  local is_diff = step and not self.hides_step_diff or not step and self.shows_diff and index > 0
  self:fetch_text({ index = index, step = step }, function(shown)
    if is_diff and shown.language == 'mlir' then
      self:fetch_text(earlier, function(before)
        self:show_text(stage, shown, before)
      end)
    else
      self:show_text(stage, shown, nil)
    end
  end)
end

---Asks for a page of steps that the list lacks, and draws when it has come.
---@return boolean is_asking
function Session:fetch_missing_page()
  for _, stage in ipairs(self.stages) do
    local page = self.pages[stage.label]
    local step = stage.label == self.wanted and self.step
    local from = step and steps.page_of(step) or page and page.from or 1
    if self.unfolded[stage.label] and steps.tally(stage) ~= '' and from ~= (page or {}).from then
      self:ask('toy/steps', { index = stage.index, from = from }, function(failure, result)
        page = result or { steps = {}, refusals = {}, failure = failure }
        self.pages[stage.label] = vim.tbl_extend('force', page, { from = from })
        self:draw()
      end)
      return true
    end
  end
  return false
end

---Shows the wanted stage from the list at hand, or from a new one if that is out of date.
function Session:draw()
  if self.tick ~= vim.api.nvim_buf_get_changedtick(self.source) then
    return self:refresh()
  end
  local stage, failed = stages.find(self.stages, self.wanted), stages.failed(self.stages)
  if not stage and not failed and self.shown == self.wanted then
    stage = self.stages[1] -- the pipeline has lost the pass that was on view
  end
  self.wanted = stage and stage.label or self.wanted
  if self.step and stage and not stage.error then
    self.step = (stage.steps or 0) > 0 and math.min(self.step, stage.steps) or nil
    self.unfolded[stage.label] = true
  end
  if self:fetch_missing_page() then
    return
  end
  self:draw_list()
  self:stop()
  if stage and not stage.error then
    if view.stage:window() then
      self:show_stage(stage)
    end
  elseif failed then
    self:show_problem(('%s failed: %s'):format(failed.label, failed.error))
  else
    self:show_problem(('There is no stage "%s"; :Toy passes lists them.'):format(self.wanted))
  end
end

function Session:refresh()
  self.tick = nil
  self:ask('toy/passes', {}, function(failure, result)
    self.failure, self.tool, self.pages = failure, result and result.tool, {}
    self.stages = failure and {} or stages.label(result.stages)
    failure_mark.draw(self.source, stages.failed(self.stages))
    self:fetch_catalog()
    if failure then
      self:draw_list()
      return self:show_problem(failure)
    end
    self.tick = vim.api.nvim_buf_get_changedtick(self.source)
    self:draw()
  end)
end

return Session
