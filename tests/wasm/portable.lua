-- The Neovim plugin with the WebAssembly server.
local Editor = require('editor')

Editor.run({
  ['a buffer runs and has stages, and what needs LLVM says so'] = function(editor)
    editor:serve('a.toy', 'def main() { print(6 * 7); }')
    editor:command('Toy run')
    editor:holds('42.000000', 'toy://output')
    editor:command('Toy profile')
    editor:holds('a profile needs LLVM', 'toy://output')
    editor:command('Toy stage convert-to-llvm')
    editor:sees('llvm.func')
    editor:command('checkhealth toy')
    editor:holds('toyc.wasm')
    editor:holds('the native one adds LLVM IR')
  end,
})
