-- What a buffer gets when it is opened, with or without a server.
local Editor = require('editor')
local equal = Editor.equal

local TOY = [[
struct Layer { var weights; }
def apply(Layer layer) {
  return transpose(layer.weights) * 2.5; # twice
}
]]

local MLIR = [[
func.func @twice(%x: f64) -> f64 {
  %sum = arith.addf %x, %x : f64
  return %sum : f64
}
]]

local function capture_at(editor, text)
  editor:go_to(text)
  return editor:lua([[
    vim.treesitter.get_parser():parse()
    return table.remove(vim.treesitter.get_captures_at_cursor())
  ]])
end

-- Types the text without its indentation, and expects it back.
local function retype(editor, name, text)
  editor:open(name, '')
  editor:keys('i' .. text:gsub('\n +', '\n'):gsub('<', '<lt>'):gsub('\n', '<CR>') .. '<Esc>')
  equal(editor:text(), text)
end

Editor.run({
  ['Toy is highlighted, folds and takes comments'] = function(editor)
    editor:open('a.toy', TOY)
    equal(capture_at(editor, 'Layer'), 'type')
    equal(capture_at(editor, 'apply'), 'function')
    equal(capture_at(editor, 'transpose'), 'function.builtin')
    equal(capture_at(editor, '2.5'), 'constant.numeric')
    equal(capture_at(editor, 'twice'), 'comment')
    editor:keys('zc')
    equal(editor:eval('[foldclosed(3), foldclosedend(3)]'), { 2, 4 })
    editor:keys('gggcc')
    editor:holds('# struct Layer')
  end,

  ['MLIR is highlighted, folds and takes comments'] = function(editor)
    editor:open('a.mlir', MLIR)
    equal(capture_at(editor, '@twice'), 'function')
    equal(capture_at(editor, 'f64'), 'type.builtin')
    equal(capture_at(editor, 'arith.addf'), 'keyword')
    editor:keys('gcc')
    editor:holds('  // %sum')
    editor:keys('zc')
    equal(editor:eval('[foldclosed(2), foldclosedend(2)]'), { 1, 4 })
  end,

  ['Toy is indented as it is typed'] = function(editor)
    retype(editor, 'a.toy', 'def f(a,\n  b) {\n  var m = [ # (\n    [1],\n  ];\n  return m;\n}')
  end,

  ['MLIR is indented as it is typed'] = function(editor)
    retype(editor, 'a.mlir', 'module {\n  "a.b"() ({\n  ^bb0:\n    a.c "{"\n  }) : () -> ()\n}')
  end,

  ['a missing server is named once, and highlighting still works'] = function(editor)
    editor:lua("vim.g.toy = { server = 'no-such-server' }")
    editor:open('a.toy', TOY)
    editor:open('b.mlir', MLIR)
    local _, count = editor:messages():gsub('no%-such%-server not found: run %./dev install', '')
    equal(count, 1)
    equal(capture_at(editor, '@twice'), 'function')
    editor:command('Toy passes')
    equal(editor:eval('winnr("$")'), 1)
  end,

  ['a missing C compiler is named, and the server still starts'] = function(editor)
    editor:lua("vim.env.CC, vim.env.XDG_CACHE_HOME = 'no-such-cc', vim.fn.getcwd() .. '/empty'")
    editor:serve('a.toy', TOY)
    editor:says('no C compiler (no-such-cc)')
  end,

  ['.mlir support can be switched off'] = function(editor)
    editor:lua('vim.g.toy = { mlir = false }')
    editor:open('a.mlir', MLIR)
    equal(editor:eval('[&filetype, &indentexpr, exists("b:ts_highlight")]'), { 'mlir', '', 0 })
    equal(editor:lua('return #vim.lsp.get_clients({ _uninitialized = true })'), 0)
  end,

  ["the user's own mlir parser stays"] = function(editor)
    vim.fn.mkdir('other/parser', 'p')
    vim.fn.writefile({}, 'other/parser/mlir.so')
    editor:command('set runtimepath+=other')
    editor:serve('a.mlir', MLIR)
    equal(editor:lua("return vim.treesitter.language.get_lang('mlir')"), 'mlir')
  end,

  ['wrong options and commands are explained'] = function(editor)
    editor:lua("vim.g.toy = { optimise = true, hints = 'yes' }")
    editor:command('Toy passes')
    editor:says(':Toy passes needs a Toy or MLIR buffer')
    editor:open('a.toy', TOY)
    editor:says('vim.g.toy.optimise is not an option')
    editor:says('vim.g.toy.hints must be a table')
    editor:command('Toy pases')
    editor:says('no subcommand "pases"')
  end,

  ['the health check finds everything'] = function(editor)
    editor:command('checkhealth toy')
    editor:holds('OK parser and queries: toy_mlir')
    editor:holds('OK compiler: ')
    equal({ editor:text():find('ERROR'), editor:text():find('WARNING') }, {})
  end,
})
