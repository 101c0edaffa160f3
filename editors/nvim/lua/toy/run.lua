-- Runs a buffer and shows its output.
local Pane = require('toy.pane')
local server = require('toy.server')
local view = require('toy.explorer.view')

local M = {}

local HEIGHT = 8

local pane = Pane.new('output', { ['<C-c>'] = 'Toy stop', r = 'Toy run', q = 'quit' })

---@type fun()?
local cancel

---The buffer that ran last.
---@type integer?
M.source = nil

function M.stop()
  if cancel then
    cancel()
    cancel = nil
    if pane:window() then
      pane:set_problem('Output', 'stopped')
    end
  end
end

---@param source integer
function M.start(source)
  M.stop()
  M.source = source
  if not pane:is_in_sight() then
    pane:close()
    local above = view.stage:is_in_sight() and view.stage:window() or -1
    local window = pane:open({ split = 'below', win = above, height = HEIGHT })
    vim.wo[window][0].winfixheight = true
    vim.api.nvim_create_autocmd('BufWipeout', { buffer = pane.buffer, callback = M.stop })
  end
  local title = 'Output of ' .. vim.fs.basename(vim.api.nvim_buf_get_name(source))
  pane:set_title(title, 'running; :Toy stop ends it')
  pane:set_lines({ '' })

  local params = { command = 'toy.run', arguments = { vim.uri_from_bufnr(source) } }
  cancel = server.request(source, 'workspace/executeCommand', params, function(failure, result)
    cancel = nil
    if not pane:window() then
      return
    end
    pane:set_lines(Pane.split(failure or result.output))
    if failure then
      pane:set_problem(title, 'failed')
    else
      pane:set_problem(title, result.exitCode ~= 0 and 'exit status ' .. result.exitCode or nil)
    end
  end)
end

---@return boolean
function M.is_current()
  return pane.buffer == vim.api.nvim_get_current_buf()
end

return M
