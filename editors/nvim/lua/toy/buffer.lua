-- What a source buffer gets when it is opened.
local parsers = require('toy.parsers')
local server = require('toy.server')

local M = {}

---Sets up the current buffer.
---@param language string? the parser for highlights and folds, if they are ours to give
function M.attach(language)
  local buffer = vim.api.nvim_get_current_buf()
  local undo = 'setlocal expandtab< shiftwidth< softtabstop< indentexpr< indentkeys<'
  vim.bo.expandtab = true
  vim.bo.shiftwidth = 2
  vim.bo.softtabstop = -1
  vim.bo.indentexpr = "v:lua.require'toy.indent'.expression()"
  vim.bo.indentkeys = '0},0),0],0^,!^F,o,O'

  if language and parsers.highlight(buffer, language) then
    vim.wo[0][0].foldmethod = 'expr'
    vim.wo[0][0].foldexpr = 'v:lua.vim.treesitter.foldexpr()'
    vim.wo[0][0].foldlevel = 99
    undo = undo .. ' foldmethod< foldexpr< foldlevel< | call v:lua.vim.treesitter.stop()'
  end
  vim.b.undo_ftplugin = (vim.b.undo_ftplugin and vim.b.undo_ftplugin .. ' | ' or '') .. undo

  if vim.bo.buftype == '' and not server.attach(buffer) then
    vim.notify_once('toy: ' .. server.missing_message(), vim.log.levels.WARN)
  end
end

return M
