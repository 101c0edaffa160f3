-- The explorer's windows: the list under the source, and the stage beside it.
local Pane = require('toy.pane')
local changes = require('toy.explorer.changes')
local link = require('toy.explorer.link')
local parsers = require('toy.parsers')

local M = {}

local LIST_HEIGHT = 16
local KEYS = {
  ['<Tab>'] = 'Toy next',
  ['<S-Tab>'] = 'Toy previous',
  d = 'Toy diff',
  o = 'Toy optimize',
  p = 'Toy pipeline',
  u = 'Toy unchanged',
  s = 'Toy steps',
  gd = 'Toy rule',
  gx = 'Toy graph',
  i = 'Toy edit',
  c = 'Toy options',
  r = 'Toy run explored',
  P = 'Toy profile',
  B = 'Toy bisect',
  q = 'Toy close',
  ['g?'] = 'help toy-keys',
}
local KEY_HINTS = ' Tab next  d diff  s steps  gx graph  p pipeline  r run  q close  g? more%<'

-- File types of our own keep other MLIR and LLVM plugins and servers out of the views.
local FILE_TYPES = { mlir = 'toy_mlir', llvm = 'toy_llvm', asm = 'asm' }

M.list = Pane.new('passes', KEYS)
M.stage = Pane.new('stage', KEYS)

---@param source integer
---@return integer
local function window_of(source)
  return math.max(vim.fn.bufwinid(source), 0)
end

---@param source integer
function M.open_stage(source)
  local beside = M.list:window() and -1 or window_of(source)
  local window = M.stage:open({ split = 'right', win = beside })
  vim.wo[window][0].statuscolumn = "%{%v:lua.require'toy.explorer.view'.margin()%}"
end

---@param source integer
function M.open_list(source)
  local beside = window_of(source)
  local height = math.min(LIST_HEIGHT, math.ceil(vim.api.nvim_win_get_height(beside) / 2))
  local window = M.list:open({ split = 'below', win = beside, height = height })
  vim.wo[window][0].winfixheight = true
  vim.wo[window][0].cursorline = true
  vim.wo[window][0].statusline = KEY_HINTS
end

---@param text string
---@param language string? nil for plain text
function M.show(text, language)
  local pane = M.stage
  changes.clear(pane.buffer)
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

---The stage's 'statuscolumn': each line's source line, and whether it is lit, added or removed.
---@return string
function M.margin()
  if vim.v.virtnum ~= 0 then
    return vim.v.virtnum < 0 and '    %#ToyRemoved#-' or ''
  end
  local source_line, is_lit = link.describe(vim.v.lnum)
  local number = is_lit and '%%#ToyLinkedNumber#%3s▌' or '%%#LineNr#%3s '
  return number:format(source_line or '') .. (changes.is_added(vim.v.lnum) and '%#Added#+' or ' ')
end

return M
