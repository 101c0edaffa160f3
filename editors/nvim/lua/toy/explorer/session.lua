-- Keeps the explorer's windows in step with one source buffer.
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
---@field tick integer? the source's changedtick for which `stages` holds
---@field pipeline string? nil for the standard one
---@field hides_unchanged boolean
---@field cancel fun()? ends the request under way
local Session = {}
Session.__index = Session

---@param source integer
---@return toy.Session
function Session.new(source)
  local fields = { source = source, wanted = 'input', stages = {}, hides_unchanged = false }
  return setmetatable(fields, Session)
end

function Session:stop()
  if self.cancel then
    self.cancel()
  end
end

---@param index integer?
---@return table
function Session:params(index)
  return {
    textDocument = { uri = vim.uri_from_bufnr(self.source) },
    optimize = config.get().optimize,
    pipeline = self.pipeline,
    index = index,
  }
end

---Supersedes the request under way. A reply about older text is dropped: a refresh follows.
---@param method string
---@param index integer?
---@param on_reply fun(failure: string?, result: any)
function Session:ask(method, index, on_reply)
  self:stop()
  local tick = vim.api.nvim_buf_get_changedtick(self.source)
  self.cancel = server.request(self.source, method, self:params(index), function(failure, result)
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

---@param problem string?
function Session:draw_list(problem)
  if view.list:window() then
    local standard = config.get().optimize and 'optimized' or 'not optimized'
    view.list:set_problem('Passes: ' .. (self.pipeline or standard), problem)
    list.draw(view.list, self:listed(), self.wanted)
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
    view.show(view.stage, problem, nil)
    if view.before:window() then
      view.before:set_title('')
      view.show(view.before, '', nil)
    end
  end
end

---@param stage toy.Stage
function Session:show_stage_before(stage)
  local before = self.stages[math.max(stage.index, 1)]
  self:ask('toy/stage', before.index, function(failure, result)
    if view.before:window() then
      local title = ('%d %s'):format(before.index, before.label)
      view.before:set_title(stage.index > 0 and title or 'No stage comes before the input')
      view.show(view.before, failure or result.text, result and result.language)
    end
  end)
end

---@param stage toy.Stage
function Session:show_stage(stage)
  self:ask('toy/stage', stage.index, function(failure, result)
    if failure then
      return self:show_problem(failure)
    elseif not view.stage:window() then
      return
    end
    local is_same_stage = self.shown == stage.label
    self.shown = stage.label
    local note = stages.is_unchanged(stage) and ' (unchanged)' or ''
    local title = ('%d/%d %s%s'):format(stage.index, #self.stages - 1, stage.label, note)
    view.stage:set_title(title, passes.summary(stage.name))
    view.show(view.stage, result.text, result.language)
    link.set({
      source = self.source,
      stage = view.stage.buffer,
      origins = result.origins,
      tick = vim.api.nvim_buf_get_changedtick(self.source),
    })
    if is_same_stage then
      link.follow_cursor(false)
    else
      link.restore_focus()
    end
    if view.before:window() then
      self:show_stage_before(stage)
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
  self:ask('toy/passes', nil, function(failure, result)
    if failure then
      self.stages = {}
      self:draw_list(failure)
      return self:show_problem(failure)
    end
    self.stages = stages.label(result.stages)
    self.tick = vim.api.nvim_buf_get_changedtick(self.source)
    self:draw()
  end)
end

return Session
