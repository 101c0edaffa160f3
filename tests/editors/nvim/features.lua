-- The language server's features, as they appear in Neovim.
local Editor = require('editor')
local equal = Editor.equal

local TOY = [=[
# Columns against columns.
def gram(a) {
  return matmul(transpose(a), a);
}

def main() {
  var tall = [[1, 2], [3, 4], [5, 6]];
  var wide = [[1, 2, 3], [4, 5, 6]];
  print(gram(tall));
  print(gram(wide));
}
]=]

local MLIR = [[
func.func @twice(%x: f64) -> f64 {
  %sum = arith.addf %x, %x : f64
  return %sum : f64
}
]]

local function await_errors(editor, count)
  editor:await(count .. ' errors', function()
    return editor:lua("return #vim.diagnostic.get(0, { severity = 'ERROR' })") == count
  end)
end

-- Picks the code action whose title matches, in place of the menu.
local function act(editor, pattern)
  editor:lua([[
    local pattern = ...
    vim.ui.select = function(items, options, choose)
      choose(vim.iter(items):find(function(item)
        return options.format_item(item):find(pattern)
      end))
    end
  ]], pattern)
  editor:keys('gra')
end

local function await_list(editor, getter, lines)
  editor:await('a list of lines ' .. table.concat(lines, ' '), function()
    return vim.deep_equal(editor:eval(('map(%s, "v:val.lnum")'):format(getter)), lines)
  end)
end

Editor.run({
  ['a shape error shows as it is typed, and its quick fix ends it'] = function(editor)
    editor:serve('a.toy', TOY)
    editor:go_to('print(gram(wide')
    editor:keys('oprint(tall + wide);<Esc>')
    await_errors(editor, 1)
    editor:keys('0]d<C-w>d')
    editor:sees('tensor<3x2xf64>')
    editor:sees('tensor<2x3xf64>')
    act(editor, '[Tt]ranspose')
    editor:holds('transpose(wide)')
    await_errors(editor, 0)
  end,

  ['hints give shapes and printed values, and follow edits'] = function(editor)
    editor:serve('a.toy', TOY)
    editor:sees('var tall<3, 2> =')
    editor:sees('35, 44')
    editor:go_to(', [5, 6]')
    editor:keys('df]')
    editor:sees('var tall<2, 2> =')
  end,

  ['a lens picks the instance that hints follow'] = function(editor)
    editor:serve('a.toy', TOY)
    editor:sees('def gram(a<3, 2>)')
    editor:sees('1 of 2')
    editor:go_to('gram(a)')
    editor:command('lua vim.lsp.codelens.run()')
    editor:sees('def gram(a<2, 3>)')
    editor:sees('2 of 2')
  end,

  ['hover gives types, numbers and comments'] = function(editor)
    editor:serve('a.toy', TOY)
    editor:go_to('wide));')
    editor:keys('K')
    editor:sees('tensor<2x3xf64>')
    editor:await('a row of the matrix', function()
      return editor:screen():find('4 +5 +6')
    end)
    editor:keys('ggcc# Dot products.<Esc>')
    editor:go_to('gram(wide')
    editor:keys('K')
    editor:await('the comment, twice', function()
      return editor:screen():find('Dot products%..*Dot products%.')
    end)
  end,

  ['definition, references, symbols and callers are found'] = function(editor)
    editor:serve('a.toy', TOY)
    editor:go_to('gram(wide')
    editor:keys('<C-]>')
    editor:reaches(2)
    editor:keys('grr')
    await_list(editor, 'getqflist()', { 2, 9, 10 })
    editor:command('cclose | lua vim.lsp.buf.incoming_calls()')
    await_list(editor, 'getqflist()', { 9, 10 })
    editor:command('cclose')
    editor:keys('gO')
    editor:sees('[Function] main')
  end,

  ['rename changes every mention, and refuses a clash'] = function(editor)
    editor:serve('a.toy', TOY)
    editor:go_to('tall')
    editor:command("lua vim.lsp.buf.rename('high')")
    editor:holds('print(gram(high));')
    local renamed = editor:text()
    editor:command("lua vim.lsp.buf.rename('wide')")
    editor:says('wide')
    equal(editor:text(), renamed)
    editor:command('let v:errmsg = "" | messages clear')
  end,

  ['completion and signature help work in half-typed code'] = function(editor)
    editor:serve('a.toy', TOY)
    editor:go_to('print(gram(wide')
    editor:keys('oprint(gram(wi<C-x><C-o>')
    editor:await('the completion', function()
      return editor:eval('getline(".")') == '  print(gram(wide'
    end)
    editor:keys('<C-s>')
    editor:await('the signature', function()
      return editor:screen():find('gram%(a.*gram%(a')
    end)
  end,

  ['the buffer is formatted'] = function(editor)
    editor:serve('a.toy', 'def main(){print(1+2);# three\n}')
    editor:command('lua vim.lsp.buf.format({ timeout_ms = 20000 })')
    editor:holds('def main() {\n  print(1 + 2);')
    editor:holds('# three')
  end,

  ['semantic tokens tell a parameter from a variable'] = function(editor)
    editor:serve('a.toy', TOY)
    editor:go_to('a);')
    editor:await('a token', function()
      return editor:lua('return ((vim.lsp.semantic_tokens.get_at_pos() or {})[1] or {}).type')
        == 'parameter'
    end)
  end,

  ['MLIR has errors, hover, rename and fixes for old spellings'] = function(editor)
    editor:serve('a.mlir', (MLIR:gsub('arith%.', '')))
    editor:await('the warning', function()
      return editor:lua('return #vim.diagnostic.get(0)') == 1
    end)
    editor:go_to('addf')
    act(editor, 'arith%.addf')
    editor:holds(vim.trim(MLIR))
    editor:go_to('%sum :')
    editor:command("lua vim.lsp.buf.rename('%double')")
    editor:holds('%double = arith')
    editor:keys('K')
    editor:sees('%double : f64')
    editor:keys('la_<Esc>')
    await_errors(editor, 1)
  end,

  ['each quick fix and refactoring is applied'] = function(editor)
    for number, case in ipairs({
      { 'var a<3> = [1, 2]; print(a);', '3>', '2', 'var a<2> = [1, 2]' },
      { 'var tall = 1; print(tal);', 'tal)', 'tall', 'print(tall);' },
      { 'var a = 1\nprint(a);', '1', ';', 'var a = 1;' },
      { 'var unused = 1;\nprint(2);', 'unused', '[Rr]emove', '{\nprint(2);' },
      { 'var a = [1, 2]; print(a); return; print(a);', 'a =', '<2>', 'var a<2> = ' },
    }) do
      local body, place, title, mended = unpack(case)
      editor:serve(number .. '.toy', ('def main() {\n%s\n}'):format(body))
      editor:await('a diagnostic', function()
        return editor:lua('return #vim.diagnostic.get(0)') > 0
      end)
      editor:go_to(place)
      act(editor, title)
      editor:holds(mended)
    end
  end,

  ['workspace symbols, highlights and folds come from the server'] = function(editor)
    editor:serve('a.toy', TOY)
    editor:go_to('tall')
    editor:command('lua vim.lsp.buf.document_highlight()')
    editor:await('two highlights', function()
      return editor:lua([[
        local namespace = vim.api.nvim_get_namespaces()['nvim.lsp.references']
        return #vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, {})
      ]]) == 2
    end)
    editor:command('setlocal foldexpr=v:lua.vim.lsp.foldexpr()')
    editor:await('a fold without the closing brace', function()
      return vim.deep_equal(editor:eval('[foldlevel(10), foldlevel(11)]'), { 1, 0 })
    end)
    editor:serve('b.mlir', MLIR)
    editor:command("lua vim.lsp.buf.workspace_symbol('gra')")
    editor:sees('[Function] gram')
  end,

  ['workspace symbols cover the unopened files of every root'] = function(editor)
    for _, folder in ipairs({ 'project/.git', 'project/deep', 'loose' }) do
      vim.fn.mkdir(folder, 'p')
    end
    vim.fn.writefile({ 'def from_project() {}' }, 'project/other.toy')
    vim.fn.writefile({ 'def from_loose() {}' }, 'loose/other.toy')
    editor:serve('project/deep/a.toy', TOY)
    equal(editor:lua('return vim.lsp.get_clients()[1].root_dir'), vim.fn.getcwd() .. '/project')
    editor:serve('project/b.toy', TOY)
    editor:serve('loose/a.toy', TOY)
    editor:command("lua vim.lsp.buf.workspace_symbol('from_')")
    editor:sees('[Function] from_project')
    editor:sees('[Function] from_loose')
    equal(editor:lua('return #vim.lsp.get_clients()'), 1)
    equal(editor:lua('return #vim.lsp.get_clients()[1].workspace_folders'), 2)
  end,

  ["the tutorial's keys lead to a diagnostic and show it"] = function(editor)
    editor:serve('a.toy', 'def main() {\n  print([1, 2] * [1, 2, 3]);\n}')
    await_errors(editor, 1)
    editor:keys(']d')
    editor:reaches(2)
    editor:keys('<C-w>d')
    editor:sees('cannot multiply')
  end,

  ["formatting follows 'shiftwidth'"] = function(editor)
    editor:serve('a.toy', 'def main() {\nprint(1);\n}')
    editor:command('setlocal shiftwidth=4 | lua vim.lsp.buf.format({ timeout_ms = 20000 })')
    editor:holds('{\n    print(1);\n}')
  end,

  ['MLIR operations are completed'] = function(editor)
    editor:serve('a.mlir', MLIR)
    editor:keys('o%p = arith.mul<C-x><C-o>')
    editor:sees('arith.mulf')
    editor:sees('arith.muli')
  end,

  ['a restart gives a new server that knows the buffer'] = function(editor)
    editor:serve('a.toy', TOY)
    editor:sees('var tall<3, 2> =')
    editor:lua('vim.g.toy = { hints = { shapes = false } }')
    editor:command('Toy restart')
    editor:keys('Gonot toy<Esc>')
    await_errors(editor, 1)
    editor:sees('var tall =')
    equal(editor:lua('return #vim.lsp.get_clients()'), 1)
  end,
})
