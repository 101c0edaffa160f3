-- The pass explorer.
local Editor = require('editor')
local equal = Editor.equal

local STAGE, LIST = 'toy://stage', 'toy://passes'

local TOY = [=[
def twice(a) {
  return a + a;
}

def main() {
  var m = [[1, 2, 3], [4, 5, 6]];
  print(twice(m) * transpose(transpose(m)));
}
]=]

local function explore(editor, command)
  editor:serve('a.toy', TOY)
  editor:command(command or 'Toy passes')
end

local function sees_stage(editor, name)
  editor:await('the stage ' .. name, function()
    return editor:screen():find('%d+/%d+ ' .. vim.pesc(name))
  end)
end

-- Waits until some of the lit text in a buffer matches.
local function sees_lit(editor, name, pattern)
  editor:await(('%s to be lit in %s'):format(pattern, name), function()
    return editor:lua([[
      local buffer, lit = vim.fn.bufnr((...)), {}
      local namespace = vim.api.nvim_get_namespaces()['toy.link']
      local marks = vim.api.nvim_buf_get_extmarks(buffer, namespace, 0, -1, { details = true })
      for _, mark in ipairs(marks) do
        local last = math.min(mark[4].end_row, vim.api.nvim_buf_line_count(buffer) - 1)
        vim.list_extend(lit, vim.api.nvim_buf_get_text(
          buffer, mark[2], mark[3], last, mark[4].end_col, {}))
      end
      return vim.trim(table.concat(lit, '\n'))
    ]], name):find(pattern)
  end)
end

Editor.run({
  ['the list goes from input to assembly, and keys step through it'] = function(editor)
    explore(editor)
    sees_stage(editor, 'input')
    assert(editor:text(LIST):find('^> 0 input +%d+ ops.* ms\n.*llvm%-ir.*assembly'))
    editor:holds('toy.generic_call @twice', STAGE)
    editor:keys('<Tab>')
    sees_stage(editor, 'inline')
    assert(not editor:text(STAGE):find('generic_call'))
    editor:keys('<S-Tab>')
    sees_stage(editor, 'input')
    editor:keys('G')
    sees_stage(editor, 'assembly')
    editor:keys('k<CR>')
    editor:holds('define ')
    equal(editor:eval('[bufname(), &filetype, &modifiable]'), { STAGE, 'toy_llvm', 0 })
    editor:keys('q')
    equal(editor:eval('[winnr("$"), bufname()]'), { 1, 'a.toy' })
  end,

  ["a stage's text is what toyc prints"] = function(editor)
    explore(editor, 'Toy pipeline inline toy-shape-inference')
    editor:command('Toy stage toy-shape-inference')
    editor:sees('2/2 toy-shape-inference')
    local printed = vim.fn.system({ 'toyc', 'a.toy', '--inline', '--toy-shape-inference' })
    equal(editor:text(STAGE), vim.trim(printed))
    editor:command('Toy pipeline standard')
    editor:holds('assembly', LIST)
  end,

  ['a saved log opens at its first dump'] = function(editor)
    local dump = '// -----// IR Dump After %s //----- //\nfunc.func private @%s()\n\n'
    editor:serve('log.mlir', dump:format('CSE (cse)', 'one') .. dump:format('My (mine)', 'two'))
    editor:command('Toy passes')
    sees_stage(editor, 'cse')
    editor:holds('@one', STAGE)
    editor:command('Toy stage mine')
    editor:holds('@two', STAGE)
  end,

  ['the diff marks what a pass changed, and follows the steps'] = function(editor)
    explore(editor, 'Toy diff toy-shape-inference')
    editor:sees('diff against canonicalize: ')
    local screen = editor:screen()
    assert(screen:find('%- +%%1 = toy%.add [^\n]*<%*xf64>\n[^\n]*%+ +%%1 = toy%.add '))
    assert(not screen:find('[-+] +toy%.return'))
    editor:keys('<C-w>lgg]c')
    assert(editor:eval('getline(".")'):find('toy.add'))
    editor:keys('<S-Tab>')
    editor:sees('diff against inline: ')
    editor:keys('d')
    editor:sees_no('diff against')
    assert(not editor:screen():find('%- +%%%d'))
  end,

  ['the diff tells a renumbered value from a replaced one'] = function(editor)
    editor:serve('a.mlir', [[
      func.func @f(%x: i32) -> i32 {
        %a = arith.addi %x, %x : i32
        %b = arith.addi %x, %x : i32
        %c = arith.muli %a, %b : i32
        %d = arith.subi %c, %x : i32
        return %d : i32
      }]])
    editor:command('Toy pipeline cse')
    editor:keys('d')
    editor:sees('diff against input: +1 -2')
    local removed = '%- +%%old_1 = arith%.addi.*%- +%%1 = arith%.muli %%0, %%old_1'
    assert(editor:screen():find(removed .. '.*%+ +%%1 = arith%.muli %%0, %%0'))
  end,

  ['a stage in another language is shown with no diff'] = function(editor)
    explore(editor, 'Toy diff llvm-ir')
    editor:sees('no diff: the stage before is in another language')
    editor:holds('define ', STAGE)
  end,

  ['the source lights up its lines down to LLVM IR, and the other way round'] = function(editor)
    editor:serve('a.toy', TOY)
    editor:command('Toy optimize')
    editor:command('Toy stage input')
    sees_stage(editor, 'input')
    editor:go_to('+ a')
    sees_lit(editor, STAGE, '^%%0 = toy%.add [^\n]*$')
    for _, step in ipairs({ { 'toy-to-affine', 'arith.addf' }, { 'llvm-ir', 'fadd' } }) do
      editor:command('Toy stage ' .. step[1])
      sees_lit(editor, STAGE, step[2])
      editor:sees(step[2])
    end
    editor:keys('<C-w>l')
    editor:go_to('fmul')
    sees_lit(editor, 'a.toy', '%*')
    editor:keys('<CR>')
    equal(editor:eval('[bufname(), line(".")]'), { 'a.toy', 7 })
  end,

  ['the link counts characters beyond ASCII rightly'] = function(editor)
    editor:serve('a.mlir', 'func.func @"é😀"() { %c = arith.constant 7 : i32 return }')
    editor:command('Toy stage input')
    sees_stage(editor, 'input')
    editor:go_to('return')
    sees_lit(editor, STAGE, '^return$')
    sees_lit(editor, 'a.mlir', '^return$')
  end,

  ['the stage follows edits and outlasts an error, in its place'] = function(editor)
    explore(editor)
    editor:command('Toy stage toy-to-affine')
    sees_stage(editor, 'toy-to-affine')
    editor:keys('<C-w>t')
    editor:go_to('+ a')
    editor:keys('r/')
    editor:holds('arith.divf', STAGE)
    editor:keys('r$')
    editor:sees('toy-to-affine (out of date)')
    editor:holds('failed', LIST)
    editor:holds('arith.divf', STAGE)
    editor:keys('r-')
    editor:holds('arith.subf', STAGE)
    sees_stage(editor, 'toy-to-affine')
    editor:command('edit!')
    editor:holds('arith.addf', STAGE)
  end,

  ['a failed pass shows its error, and the stages before it still open'] = function(editor)
    editor:serve('a.mlir', 'func.func @main() {\n  "other.op"() : () -> ()\n  return\n}')
    editor:command('Toy passes')
    editor:holds('failed', LIST)
    editor:holds('other.op', LIST)
    editor:holds('"other.op"() : () -> ()', STAGE)
    editor:command('Toy pipeline no-such-pass')
    editor:holds('no-such-pass', LIST)
  end,

  ['optimization and unchanged passes are toggled'] = function(editor)
    explore(editor)
    editor:holds('affine-loop-fusion', LIST)
    editor:keys('o')
    editor:await('the pipeline without -opt', function()
      return not editor:text(LIST):find('affine-loop-fusion', 1, true)
    end)
    editor:sees('Passes: not optimized')
    editor:command('Toy pipeline inline,cse,cse')
    editor:holds('cse#2', LIST)
    editor:keys('u')
    assert(not editor:text(LIST):find('cse#2'))
  end,

  ['the list explains a pass, and K an operation'] = function(editor)
    explore(editor)
    editor:sees('The program as MLIR')
    editor:keys('j')
    local summary = vim.fn.system({ 'toyc', '--list-passes' }):match('\n? +inline +([^\n]+)')
    editor:sees(summary:sub(1, 30))
    editor:keys('k<CR>')
    sees_stage(editor, 'input')
    editor:go_to('toy.transpose')
    editor:keys('K')
    editor:sees('dimensions')
  end,

  ['subcommands, stages and passes are completed'] = function(editor)
    editor:serve('a.toy', TOY)
    local function complete(line)
      return editor:eval(('getcompletion("%s", "cmdline")'):format(line))
    end
    equal(complete('Toy p'), { 'passes', 'pipeline', 'previous', 'profile' })
    equal(complete('Toy stage in'), { 'input', 'inline' })
    equal(complete('Toy pipeline inline,toy-sh'), { 'inline,toy-shape-inference' })
  end,

  ['an unknown stage and a server that will not start are explained'] = function(editor)
    editor:serve('50% é.toy', TOY)
    editor:command('Toy stage nowhere')
    editor:sees('There is no stage "nowhere"')
    editor:lua("vim.g.toy = { server = 'false' }")
    editor:command('Toy restart')
    editor:command('Toy pipeline cse')
    editor:holds('toy-lsp did not start', LIST)
  end,

  ['a buffer with no name is explored'] = function(editor)
    editor:keys('idef main() { print(42); }<Esc>')
    editor:command('set filetype=toy')
    editor:command('Toy passes')
    editor:holds('4.200000e+01', STAGE)
  end,

  ['the explorer turns to another buffer, and ends with it'] = function(editor)
    explore(editor)
    sees_stage(editor, 'input')
    editor:command('tabnew')
    editor:serve('b.toy', 'def main() { print(42); }')
    editor:command('Toy passes')
    editor:sees('4.200000e+01')
    equal(editor:eval('[tabpagewinnr(1, "$"), tabpagewinnr(2, "$")]'), { 1, 3 })
    editor:command('bwipeout b.toy')
    editor:await('the windows to close', function()
      return editor:eval('bufexists("toy://stage") + bufexists("toy://passes")') == 0
    end)
  end,
})
