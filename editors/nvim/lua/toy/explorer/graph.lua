-- :Toy graph: the dataflow graph of the stage or step on view.
local Pane = require('toy.pane')
local explorer = require('toy.explorer')
local server = require('toy.server')
local view = require('toy.explorer.view')

local M = {}

local LAYOUT_MS = 30000
local ADVICE = 'Install Graphviz, whose `dot` draws this as a picture'

local pane = Pane.new('graph', { q = 'quit' })

---@param message string
local function warn(message)
  vim.notify('toy: ' .. message, vim.log.levels.WARN)
end

---@param dot string
---@param title string
local function show_text(dot, title)
  if not pane:is_in_sight() then
    pane:close()
  end
  pane:open({ split = 'below', win = view.stage:is_in_sight() and view.stage:window() or -1 })
  pane:set_lines(Pane.split(dot))
  vim.bo[pane.buffer].filetype = 'dot'
  pane:set_title(title, ADVICE, 'ToyStageWarning')
end

---The file is in Neovim's own temporary folder, which goes when it quits.
---@param dot string
---@param title string
local function show_picture(dot, title)
  local path = vim.fn.tempname() .. '.svg'
  ---@param result vim.SystemCompleted
  local function open(result)
    if result.code ~= 0 then
      local reason = vim.trim(result.stderr or '')
      warn('dot failed: ' .. (reason ~= '' and reason or 'exit status ' .. result.code))
      return
    end
    local _, failure = vim.ui.open(path)
    if failure then
      warn(('no program opens %s'):format(path))
    else
      vim.notify(('toy: %s: %s'):format(title, path))
    end
  end
  local options = { stdin = dot, timeout = LAYOUT_MS }
  vim.system({ 'dot', '-Tsvg', '-o', path }, options, vim.schedule_wrap(open))
end

---@param source integer
function M.show(source)
  explorer.with_stage(source, function(session, stage, shown)
    if shown.language ~= 'mlir' then
      warn('only the MLIR stages have a graph')
      return
    end
    local line = vim.api.nvim_win_get_cursor(assert(view.stage:window()))[1] - 1
    local params = session:params({ index = stage.index, step = session.step, line = line })
    local name = stage.label .. (session.step and ', step ' .. session.step or '')
    server.request(source, 'toy/graph', params, function(failure, graph)
      if failure then
        warn(failure)
        return
      end
      local show = vim.fn.executable('dot') == 1 and show_picture or show_text
      show(graph.dot, ('Graph of %s%s'):format(name, graph.isCut and ', around the cursor' or ''))
    end)
  end)
end

function M.close()
  pane:close()
end

return M
