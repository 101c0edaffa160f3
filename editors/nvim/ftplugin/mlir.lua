-- The file type is shared, so this leaves b:did_ftplugin for Neovim's or LLVM's own file to set.
if not vim.g.loaded_toy or not require('toy.config').get().mlir then
  return
end

vim.bo.commentstring = '// %s'
require('toy.buffer').attach(require('toy.parsers').claim_mlir())
