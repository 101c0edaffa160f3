-- :Toy run.
local Editor = require('editor')

local OUTPUT = 'toy://output'

local ENDLESS = [[
func.func @main() {
  cf.br ^again
^again:
  cf.br ^again
}
]]

Editor.run({
  ['the unsaved buffer runs'] = function(editor)
    editor:serve('a.toy', 'def main() { print([1, 2] * 2); }')
    editor:command('Toy run')
    editor:holds('2.000000 4.000000', OUTPUT)
    editor:command('substitute/\\* 2/* 5/')
    editor:command('Toy run')
    editor:holds('5.000000 10.000000', OUTPUT)
  end,

  ['the lenses run the buffer and open the explorer'] = function(editor)
    editor:serve('a.toy', '\ndef main() { print(6 * 7); }')
    editor:sees('Show passes')
    for choice, expected in ipairs({ { '42.000000', OUTPUT }, { 'assembly', 'toy://passes' } }) do
      editor:lua('local n = ...; vim.ui.select = function(all, _, pick) pick(all[n]) end', choice)
      editor:command('2 | lua vim.lsp.codelens.run()')
      editor:holds(unpack(expected))
    end
  end,

  ['an error shows with the exit status'] = function(editor)
    editor:serve('a.toy', 'def main() { print(missing); }')
    editor:command('Toy run')
    editor:holds('a.toy:1:20: error:', OUTPUT)
    editor:sees('exit status 1')
  end,

  ['an endless run holds up nothing, and can be stopped'] = function(editor)
    editor:serve('a.mlir', ENDLESS)
    editor:command('Toy run')
    editor:sees('running')
    editor:go_to('^again')
    editor:keys('l<C-]>')
    editor:reaches(3)
    editor:command('Toy stop')
    editor:sees('stopped')
  end,

  ['an endless run ends at the time limit'] = function(editor)
    editor:lua('vim.g.toy = { run = { timeoutSeconds = 1 } }')
    editor:serve('a.mlir', ENDLESS)
    editor:command('Toy run')
    editor:holds('stopped at', OUTPUT)
  end,

  ['a run whose server ends says so'] = function(editor)
    editor:serve('a.mlir', ENDLESS)
    editor:command('Toy run')
    editor:lua('vim.lsp.get_clients()[1]:stop(true)')
    editor:sees('failed')
  end,
})
