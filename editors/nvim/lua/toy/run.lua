-- Runs a buffer and shows its output.
local Pane = require('toy.pane')
local server = require('toy.server')
local view = require('toy.explorer.view')

local M = {}

local HEIGHT = 8

local pane = Pane.new('output', { ['<C-c>'] = 'Toy stop', r = 'Toy run', q = 'quit' })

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
function M.start(source)
  abandon()
  if not pane:is_in_sight() then
    open_pane()
  end
  pane:set_lines({ '' })
  run_count = run_count + 1
  ---@type toy.Run
  local run = {
    title = 'Output of ' .. vim.fs.basename(vim.api.nvim_buf_get_name(source)),
    token = 'toy-run-' .. run_count,
  }
  current, M.source = run, source
  watch_for_changes(run, source)

  local uri = vim.uri_from_bufnr(source)
  local params = { command = 'toy.run', arguments = { uri }, workDoneToken = run.token }
  run.cancel = server.request(source, 'workspace/executeCommand', params, function(failure, result)
    run.cancel = nil
    if failure then
      run.verdict = 'failed'
    elseif result.exitCode == 0 then
      run.verdict = nil -- it may have ended before it could be stopped
    else
      run.verdict = run.verdict or ('exit status %d'):format(result.exitCode)
    end
    if pane:window() then
      pane:set_lines(Pane.split(failure or result.output))
    end
    draw_title(run)
  end)
  draw_title(run)
end

---@return boolean
function M.is_current()
  return pane.buffer == vim.api.nvim_get_current_buf()
end

return M
