if vim.b.did_ftplugin or not vim.g.loaded_toy then
  return
end
vim.b.did_ftplugin = 1

vim.bo.commentstring = '# %s'
vim.bo.comments = ':#'
vim.b.undo_ftplugin = 'setlocal commentstring< comments<'
require('toy.buffer').attach('toy')
