-- The explorer's windows: the list under the source, the stage beside it, and the stage before.
local Pane = require('toy.pane')
local parsers = require('toy.parsers')

local M = {}

local LIST_HEIGHT = 14
local SIDE_BY_SIDE_COLUMNS = 140
local KEYS = {
  ['<Tab>'] = 'Toy next',
  ['<S-Tab>'] = 'Toy previous',
  d = 'Toy diff',
  o = 'Toy optimize',
  p = 'Toy pipeline',
  u = 'Toy unchanged',
  r = 'Toy run',
  q = 'Toy close',
  ['g?'] = 'help toy-keys',
}
local KEY_HINTS = ' Tab next  d diff  K explain  r run  q close  g? more%<'

-- File types of our own keep other MLIR and LLVM plugins and servers out of the views.
local FILE_TYPES = { mlir = 'toy_mlir', llvm = 'toy_llvm', asm = 'asm' }

M.list = Pane.new('passes', KEYS)
M.stage = Pane.new('stage', KEYS)
M.before = Pane.new('before', KEYS)

---@param source integer
---@return integer
local function window_of(source)
  return math.max(vim.fn.bufwinid(source), 0)
end

---@param source integer
function M.open_stage(source)
  local beside = M.list:window() and -1 or window_of(source)
  local window = M.stage:open({ split = 'right', win = beside })
  vim.wo[window][0].statuscolumn = "%{%v:lua.require'toy.explorer.link'.margin()%}"
end

---@param source integer
function M.open_list(source)
  local beside = window_of(source)
  local height = math.min(LIST_HEIGHT, math.ceil(vim.api.nvim_win_get_height(beside) / 2))
  local window = M.list:open({ split = 'below', win = beside, height = height })
  vim.wo[window][0].winfixheight = true
  vim.wo[window][0].cursorline = true
  vim.wo[window][0].wrap = true
  vim.wo[window][0].breakindent = true
  vim.wo[window][0].linebreak = true
  vim.wo[window][0].statusline = KEY_HINTS
end

---@param pane toy.Pane
---@param text string
---@param language string? nil for plain text
function M.show(pane, text, language)
  local file_type = FILE_TYPES[language] or ''
  local is_other_language = vim.bo[pane.buffer].filetype ~= file_type
  if is_other_language then
    vim.treesitter.stop(pane.buffer)
  end
  pane:set_lines(Pane.split(text))
  if is_other_language then
    vim.bo[pane.buffer].filetype = file_type
    if language == 'mlir' then
      parsers.highlight(pane.buffer, file_type)
    end
  end
end

---@param command string
---@param pane toy.Pane
local function run_in(command, pane)
  vim.api.nvim_win_call(assert(pane:window()), function()
    vim.cmd(command)
  end)
end

function M.open_diff()
  if M.before:window() then
    return
  end
  local stage = assert(M.stage:window())
  local is_wide = vim.api.nvim_win_get_width(stage) >= SIDE_BY_SIDE_COLUMNS
  local window = M.before:open({ split = is_wide and 'left' or 'above', win = stage })
  vim.wo[window][0].statuscolumn = '%#ToyRemark#     '
  for _, pane in ipairs({ M.before, M.stage }) do
    run_in('diffthis | setlocal foldcolumn=0 nofoldenable', pane)
  end
end

function M.close_diff()
  M.before:close()
  local stage = M.stage:window()
  if stage and vim.wo[stage].diff then
    run_in('diffoff', M.stage)
  end
end

return M
