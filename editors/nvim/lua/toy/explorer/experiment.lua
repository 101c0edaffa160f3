-- Trying things out on the explored pipeline: other options, a run, a profile, an edited stage.
local Pane = require('toy.pane')
local choose = require('toy.explorer.choose')
local explorer = require('toy.explorer')
local log = require('toy.log')
local passes = require('toy.explorer.passes')
local run = require('toy.run')
local view = require('toy.explorer.view')

local M = {}

---@param message string
local function warn(message)
  vim.notify('toy: ' .. message, vim.log.levels.WARN)
end

---@param source integer
---@param which string? `explored` for the explorer's pipeline, or `checked` for the interpreter
function M.run(source, which)
  if which and which ~= 'explored' and which ~= 'checked' then
    warn(':Toy run takes "explored", "checked", or nothing')
    return
  end
  run.start(source, function()
    return {
      pipeline = which == 'explored' and explorer.pipeline(source) or nil,
      interpret = which == 'checked' or nil,
    }
  end)
end

---@param source integer
function M.profile(source)
  run.start(source, function()
    return { pipeline = explorer.pipeline(source), profile = true }
  end)
end

---The pipeline becomes the listed passes, with other options for the one on view.
---@param source integer
function M.change_options(source)
  explorer.with_stage(source, function(session, stage)
    if not stage.spelling or session.tool then
      warn("go to the stage of one of toyc's own passes first, or use :Toy pipeline")
      return
    end
    local listed, part = session.stages, (session.pipeline or ''):match('%-%-part=%d+')
    local opened = stage.spelling:find('}$') and stage.spelling:sub(1, -2) or stage.spelling .. '{'
    choose.ask(source, 'Pass: ', opened, function(answer)
      local changed = vim.trim(answer):gsub('{$', ''):gsub('{[^{}]*$', '%0}')
      local spellings = vim.iter(listed):map(function(each)
        local spelling = each == stage and changed or each.spelling
        return spelling ~= '' and spelling or nil
      end)
      explorer.set_pipeline(source, passes.pipeline(spellings:totable(), { part }))
    end)
  end)
end

---@param source integer
---@param label string
---@return string path beside the source, of no file and no buffer
local function free_name(source, label)
  local path = log.path(source) or vim.api.nvim_buf_get_name(source)
  local stem = vim.fn.fnamemodify(path ~= '' and path or 'stage', ':p:r')
  stem = ('%s-%s'):format(stem:gsub('/$', ''), (label:gsub('[^%w_]+', '-')))
  local name, count = stem .. '.mlir', 1
  while vim.uv.fs_stat(name) or vim.fn.bufexists(name) == 1 do
    count = count + 1
    name = ('%s-%d.mlir'):format(stem, count)
  end
  return vim.fn.fnamemodify(name, ':.')
end

---Goes to the source's window, or to a new one beside the stage.
---@param source integer
local function enter_source_window(source)
  local window = vim.fn.bufwinid(source)
  if window == -1 then
    vim.api.nvim_open_win(0, true, { split = 'left', win = view.stage:window() })
  else
    vim.api.nvim_set_current_win(window)
  end
end

---Opens the stage as a new buffer, whose pipeline is the passes that were still to run.
---@param source integer
function M.edit(source)
  explorer.with_stage(source, function(session, stage, shown)
    if shown.language ~= 'mlir' then
      warn('only an MLIR stage can be edited')
      return
    end
    local is_finished = (session.step or stage.steps) == stage.steps
    local spellings = vim.iter(session.stages):skip(stage.index + (is_finished and 1 or 0))
    local rest = spellings:map(function(each)
      return each.spelling
    end)
    local leniency = (session.pipeline or ''):match('%-%-allow%-unregistered%-dialect')
    local flags = session.tool and { passes.tool_flag(session.tool), leniency } or {}

    local copy = vim.api.nvim_create_buf(true, false)
    vim.api.nvim_buf_set_name(copy, free_name(source, stage.label))
    vim.api.nvim_buf_set_lines(copy, 0, -1, false, Pane.split(shown.text))
    enter_source_window(source)
    local window = vim.api.nvim_get_current_win()
    vim.cmd.buffer({ count = copy, mods = { hide = true } })
    vim.bo[copy].filetype = 'mlir'
    explorer.set_pipeline(copy, passes.pipeline(rest:totable(), flags))
    vim.api.nvim_set_current_win(window)
  end)
end

return M
