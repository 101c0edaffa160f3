-- Keeps the explorer's windows in step with one source buffer.
local changes = require('toy.explorer.changes')
local config = require('toy.config')
local link = require('toy.explorer.link')
local list = require('toy.explorer.list')
local passes = require('toy.explorer.passes')
local server = require('toy.server')
local stages = require('toy.explorer.stages')
local view = require('toy.explorer.view')

---@class toy.Session
---@field source integer buffer
---@field wanted string the label or index of the stage to show; it outlasts errors in the source
---@field shown string? the label of the stage whose text is on view
---@field stages toy.Stage[]
---@field failure string? why there are no stages
---@field tick integer? the source's changedtick for which `stages` holds
---@field pipeline string? nil for the standard one
---@field hides_unchanged boolean?
---@field shows_diff boolean?
---@field cancel fun()? ends the request under way
local Session = {}
Session.__index = Session

---@param source integer
---@return toy.Session
function Session.new(source)
  return setmetatable({ source = source, wanted = 'input', stages = {} }, Session)
end

function Session:stop()
  if self.cancel then
    self.cancel()
  end
end

---@class toy.StageChoice
---@field index integer?
---@field alignedWith integer? the index of the stage whose names the values are to have

---@param choice toy.StageChoice
---@return table
function Session:params(choice)
  return vim.tbl_extend('error', choice, {
    textDocument = { uri = vim.uri_from_bufnr(self.source) },
    optimize = config.get().optimize,
    pipeline = self.pipeline,
  })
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
    return not (self.hides_unchanged and stages.is_unchanged(stage)) or stage.label == self.wanted
  end, self.stages)
end

---Another tool's `cse` is not ours, so our descriptions do not hold for it.
---@return boolean
function Session:has_own_passes()
  local pipeline = self.pipeline or ''
  return not (pipeline:find('--tool=', 1, true) or pipeline:find('--run-line=', 1, true))
end

function Session:draw_list()
  if view.list:window() then
    local standard = config.get().optimize and 'optimized' or 'not optimized'
    view.list:set_title('Passes: ' .. (self.pipeline or standard))
    list.draw(view.list, self:listed(), self.wanted, self.failure, self:has_own_passes())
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
  local is_described = not view.list:window() and self:has_own_passes()
  local remark = is_described and passes.summary(stage.name) or nil
  if before then
    local tally = changes.draw(view.stage.buffer, shown, before)
    remark = ('diff against %s: %s'):format(self.stages[stage.index].label, tally)
  elseif self.shows_diff then
    remark = stage.index == 0 and 'no stage before'
      or 'no diff: the stage before is in another language'
  end
  local note = stages.is_unchanged(stage) and ' (unchanged)' or ''
  local title = ('%d/%d %s%s'):format(stage.index, #self.stages - 1, stage.label, note)
  view.stage:set_title(title, remark)

  link.set({
    source = self.source,
    stage = view.stage.buffer,
    origins = shown.origins,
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
    if failure then
      self.stages = {}
      self:draw_list()
      return self:show_problem(failure)
    end
    self.stages = stages.label(result.stages)
    self.tick = vim.api.nvim_buf_get_changedtick(self.source)
    self:draw()
  end)
end

return Session
