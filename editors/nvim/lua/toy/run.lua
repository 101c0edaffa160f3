-- Runs a buffer, its tests or its stages, and shows the output.
local Pane = require('toy.pane')
local server = require('toy.server')
local view = require('toy.explorer.view')

local M = {}

local HEIGHT = 8

local pane = Pane.new('output', { ['<C-c>'] = 'Toy stop', q = 'quit' })

---@class toy.Job
---@field title string which the file's name follows
---@field detail string? follows the file's name
---@field method string
---@field params table
---@field finish fun(result: any): string, string? gives the output, and why it did not succeed
---@field again fun()
---@field shows_end boolean? since what matters comes last
---@field is_prose boolean? so that its long lines are wrapped

---@class toy.Run
---@field title string
---@field token string by which the server knows it
---@field cancel fun()? while it is under way
---@field verdict string? why it did not succeed
---@field is_stale boolean? its source has changed since it began

---The run that the pane shows.
---@type toy.Run?
local current

local run_count = 0

---The buffer that ran last.
---@type integer?
M.source = nil

---@param run toy.Run
local function draw_title(run)
  if run ~= current or not pane:window() then
    return
  end
  local title = run.title .. (run.is_stale and ' (out of date)' or '')
  if run.cancel and not run.verdict then
    pane:set_title(title, 'running; :Toy stop ends it')
  else
    pane:set_problem(title, run.verdict)
  end
end

---Ends the run, whose output nobody will see.
local function abandon()
  if current and current.cancel then
    current.cancel()
  end
  current = nil
end

---Cancelling the request would lose the reply, and with it what the run has printed.
function M.stop()
  if current and current.cancel then
    server.notify('window/workDoneProgress/cancel', { token = current.token })
    current.verdict = 'stopped'
    draw_title(current)
  end
end

function M.close()
  pane:close()
end

---@param run toy.Run
---@param source integer
local function watch_for_changes(run, source)
  ---@return boolean detach
  local function on_change()
    run.is_stale = true
    vim.schedule(function()
      draw_title(run)
    end)
    return true
  end
  vim.api.nvim_buf_attach(source, false, {
    on_lines = on_change,
    on_reload = on_change,
    on_detach = on_change,
  })
end

local function open_pane()
  pane:close()
  local above = view.stage:is_in_sight() and view.stage:window() or -1
  local window = pane:open({ split = 'below', win = above, height = HEIGHT })
  vim.wo[window][0].winfixheight = true
  vim.api.nvim_create_autocmd('BufWipeout', { buffer = pane.buffer, callback = abandon })
end

---@param source integer
---@param job toy.Job
function M.launch(source, job)
  abandon()
  if not pane:is_in_sight() then
    open_pane()
  end
  pane:set_lines({ '' })
  local options = vim.wo[assert(pane:window())][0]
  options.wrap, options.linebreak = job.is_prose == true, true
  pane:map('r', function()
    if vim.api.nvim_buf_is_loaded(source) then
      job.again()
    end
  end, 'Run again')
  run_count = run_count + 1
  local file = vim.fs.basename(vim.api.nvim_buf_get_name(source))
  ---@type toy.Run
  local run = {
    title = ('%s %s%s'):format(job.title, file, job.detail or ''),
    token = 'toy-run-' .. run_count,
  }
  current, M.source = run, source
  watch_for_changes(run, source)

  local params = vim.tbl_extend('error', job.params, { workDoneToken = run.token })
  run.cancel = server.request(source, job.method, params, function(failure, result)
    run.cancel = nil
    local output, verdict = failure or '', 'failed' ---@type string, string?
    if not failure then
      output, verdict = job.finish(result)
    end
    run.verdict = verdict and (run.verdict or verdict) -- it may have ended before it was stopped
    if pane:window() then
      pane:set_lines(Pane.split(output))
      if job.shows_end then
        vim.fn.win_execute(assert(pane:window()), 'normal! Gzb')
      end
    end
    draw_title(run)
  end)
  draw_title(run)
end

---@alias toy.RunOptions { pipeline: string?, profile: boolean?, interpret: boolean? }

---@param source integer
---@param choose (fun(): toy.RunOptions?)? asked anew for each run
function M.start(source, choose)
  local options = choose and choose() or {}
  local arguments = { vim.uri_from_bufnr(source), next(options) and options or nil }
  M.launch(source, {
    title = options.profile and 'Profile of' or 'Output of',
    shows_end = options.profile,
    detail = options.interpret and ' with checks' or options.pipeline and ' with your pipeline',
    method = 'workspace/executeCommand',
    params = { command = 'toy.run', arguments = arguments },
    finish = function(result)
      local status = result.exitCode
      return result.output, status ~= 0 and ('exit status %d'):format(status) or nil
    end,
    again = function()
      M.start(source, choose)
    end,
  })
end

---@param source integer
---@param line string? the number of a RUN line; nil for all
function M.test(source, line)
  M.launch(source, {
    title = line and ('RUN line %s of'):format(line) or 'Tests of',
    is_prose = true,
    method = 'workspace/executeCommand',
    params = { command = 'toy.runTest', arguments = { vim.uri_from_bufnr(source), line } },
    finish = function(result)
      return result.output, not result.passed and 'failed' or nil
    end,
    again = function()
      M.test(source, line)
    end,
  })
end

---@return boolean
function M.is_current()
  return pane.buffer == vim.api.nvim_get_current_buf()
end

return M
