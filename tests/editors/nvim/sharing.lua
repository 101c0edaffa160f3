-- One buffer, served by toy-lsp and by LLVM's mlir-lsp-server.
local Editor = require('editor')

Editor.run({
  ['both servers report an error at the same place'] = function(editor)
    editor:lua([[
      vim.lsp.config('mlir_lsp_server', { cmd = { 'mlir-lsp-server' }, filetypes = { 'mlir' } })
      vim.lsp.enable('mlir_lsp_server')
    ]])
    editor:serve('a.mlir', 'func.func @f() -> i32 {\n  return %none : i32\n}')
    editor:await('an error from each', function()
      return editor:lua('return #vim.diagnostic.get(0, { lnum = 1 })') == 2
    end)
    editor:command('checkhealth vim.lsp')
    editor:holds('No buffers contain mixed position encodings')
  end,
})
