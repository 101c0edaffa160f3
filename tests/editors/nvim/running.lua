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

  ['a run with checks, by command or action, leaves its fault on its line'] = function(editor)
    local function has_faults_on(lines)
      editor:await('the diagnostics', function()
        local found = 'return vim.tbl_map(function(d) return d.lnum + 1 end, vim.diagnostic.get(0))'
        return vim.deep_equal(editor:lua(found), lines)
      end)
    end
    editor:serve('a.mlir', [[
      func.func @main() {
        %m = memref.alloc() : memref<i32>
        %x = memref.load %m[] : memref<i32>
        vector.print %x : i32
        return
      }]])
    editor:command('Toy run checked')
    editor:holds('never written', OUTPUT)
    editor:sees('Output of a.mlir with checks')
    has_faults_on({ 3 })
    editor:keys('ggO<Esc>')
    has_faults_on({})
    editor:lua([[vim.lsp.buf.code_action({
      apply = true,
      filter = function(action) return action.title == 'Run with checks' end,
    })]])
    editor:holds('a.mlir:4:', OUTPUT)
    has_faults_on({ 4 })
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

  ['a stopped run shows what it had printed'] = function(editor)
    -- fflush lets the output through whatever ends the run, and mkdir says when it has.
    editor:serve('a.mlir', [[
      llvm.mlir.global constant @name("printed\00")
      llvm.func @fflush(!llvm.ptr) -> i32
      llvm.func @mkdir(!llvm.ptr, i32) -> i32
      func.func @main() {
        hello.world
        %all = llvm.mlir.zero : !llvm.ptr
        %0 = llvm.call @fflush(%all) : (!llvm.ptr) -> i32
        %name = llvm.mlir.addressof @name : !llvm.ptr
        %mode = arith.constant 448 : i32
        %1 = llvm.call @mkdir(%name, %mode) : (!llvm.ptr, i32) -> i32
        cf.br ^again
      ^again:
        cf.br ^again
      }]])
    editor:command('Toy run')
    editor:await('the run to print', function()
      return vim.uv.fs_stat('printed')
    end)
    editor:keys('<C-w>j')
    editor:command('Toy stop')
    editor:holds('Hello, World!\ntoy-lsp: stopped on request', OUTPUT)
    editor:sees('Output of a.mlir  stopped')
  end,

  ['an edit marks the output, and q in the explorer closes it'] = function(editor)
    editor:serve('a.toy', 'def main() { print(6 * 7); }')
    editor:command('Toy passes')
    editor:keys('r')
    editor:holds('42.000000', OUTPUT)
    editor:keys('<C-w>t')
    editor:command('write')
    assert(not editor:screen():find('Output of a.toy (out of date)', 1, true))
    editor:command('substitute/7/8/')
    editor:sees('Output of a.toy (out of date)')
    editor:keys('<C-w>jr')
    editor:holds('48.000000', OUTPUT)
    editor:sees_no('out of date')
    editor:keys('q')
    Editor.equal(editor:eval('[winnr("$"), bufname()]'), { 1, 'a.toy' })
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
