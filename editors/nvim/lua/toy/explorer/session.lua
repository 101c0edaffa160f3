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
local view = require('toy.explorer.view')

---@class toy.Session
---@field source integer buffer, which may stand in for a log
---@field wanted string the label or index of the stage to show; it outlasts errors in the source
---@field shown string? the label of the stage whose text is on view
---@field stages toy.Stage[]
---@field failure string? why there are no stages
---@field tick integer? the source's changedtick for which `stages` holds
---@field pipeline string? nil for the standard one
---@field hides_unchanged boolean?
---@field shows_diff boolean?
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
    list.draw(view.list, self:listed(), self.wanted, self.failure, self.catalog)
  end
end

---Says why the wanted stage cannot be had. Its last text stays, so that a typo loses no place.
---@param problem string
function Session:show_problem(problem)
  link.set(nil)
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

---@param stage toy.Stage
---@param shown toy.StageText
---@param before toy.StageText? to compare with
function Session:show_text(stage, shown, before)
  local is_same_stage = self.shown == stage.label
  self.shown = stage.label
  view.show(shown.text, shown.language)
  local has_list = view.list:window() ~= nil
  local remark = not has_list and passes.summary(self.catalog, stage.name) or nil
  if before then
    local tally = changes.draw(view.stage.buffer, shown, before)
    remark = ('diff against %s: %s'):format(self.stages[stage.index].label, tally)
  elseif self.shows_diff then
    remark = stage.index == 0 and 'no stage before'
      or 'no diff: the stage before is in another language'
  end
  local note = stages.is_unchanged(stage) and ' (unchanged)' or ''
  local title = ('%d/%d %s%s'):format(stage.index, #self.stages - 1, stage.label, note)
  if not has_list and (stage.warnings or {})[1] then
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
    link.restore_focus()
    changes.reveal(assert(view.stage:window()))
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
  self:fetch_text({ index = stage.index }, function(shown)
    if self.shows_diff and stage.index > 0 and shown.language == 'mlir' then
      self:fetch_text({ index = stage.index - 1, alignedWith = stage.index }, function(before)
        self:show_text(stage, shown, before)
      end)
    else
      self:show_text(stage, shown, nil)
    end
  end)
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
    self.failure = failure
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
