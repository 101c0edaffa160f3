-- Another tool's passes, lit tests and saved logs.
local Editor = require('editor')
local equal = Editor.equal

local STAGE, LIST, OUTPUT = 'toy://stage', 'toy://passes', 'toy://output'

local SUM = [[
func.func @sum(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %x, %x : i32
  %c = arith.muli %a, %b : i32
  return %c : i32
}
]]

local CHECKED = [[
// RUN: mlir-opt %s --cse | FileCheck %s
// CHECK: %[[SUM:.*]] .. ']]' .. [[ = arith.addi
// CHECK: arith.subi
]] .. SUM

local function choose(editor, item)
  local number
  editor:await('the choice of ' .. item, function()
    number = editor:screen():match('(%d+): ' .. vim.pesc(item))
    return number
  end)
  editor:keys(number .. '<CR>')
end

local function use_lens(editor, title)
  editor:sees(title)
  editor:command('lua vim.lsp.codelens.run()')
  choose(editor, title)
end

local function complete(editor, line)
  return editor:lua('return vim.fn.getcompletion(..., "cmdline")', line)
end

-- Waits for a diagnostic on that line, from 1.
local function diagnostic_at(editor, line)
  local found
  editor:await('a diagnostic on line ' .. line, function()
    found = editor:lua('return vim.diagnostic.get(0, { lnum = ... })', line - 1)[1]
    return found
  end)
  return found
end

local function build_tool(folder, flags)
  vim.fn.mkdir(folder .. '/build/bin', 'p')
  local path = folder .. '/build/bin/my-opt'
  vim.fn.writefile({ '#!/bin/sh', 'exec mlir-opt "$@" ' .. flags }, path .. '.new')
  vim.fn.setfperm(path .. '.new', 'rwxr-xr-x')
  vim.fn.rename(path .. '.new', path)
end

Editor.run({
  ["a RUN line's lens asks, and shows its tool's passes on the cursor's part"] = function(editor)
    local run = '// RUN: mlir-opt %s --split-input-file --cse\n'
    editor:serve('lit.mlir', 'func.func private @first()\n// -----\n' .. run .. SUM)
    editor:go_to('RUN')
    use_lens(editor, 'Show passes of this RUN line')
    choose(editor, 'Allow')
    editor:holds('@sum', STAGE)
    editor:keys('j')
    editor:holds('arith.muli %0, %0', STAGE)
    assert(not editor:text(STAGE):find('@first'))
    editor:sees('Eliminate common sub-expressions')
  end,

  ['bisecting names the guilty pass, and shows its diff'] = function(editor)
    local page = table.concat(vim.fn.readfile(vim.env.ROOT .. '/docs/your-compiler.md'), '\n')
    editor:serve('overwritten.mlir', page:match('// overwritten%.mlir\n(.-)```'))
    use_lens(editor, 'Show passes of this RUN line')
    choose(editor, 'Allow')
    editor:holds('lower-affine', LIST)
    editor:keys('B')
    editor:holds('The output first differs after affine-loop-fusion', OUTPUT)
    editor:sees('2/3 affine-loop-fusion  diff against cse')
    assert(editor:text(LIST):find('> 2 affine%-loop%-fusion[^\n]*\n +The output first differs'))
    editor:command('Toy pipeline --tool=mlir-opt --cse --canonicalize')
    editor:holds('canonicalize', LIST)
    assert(not editor:text(LIST):find('differs'))
  end,

  ['a tool is picked, and its passes are completed and described'] = function(editor)
    editor:serve('a.mlir', SUM)
    editor:command('Toy tool')
    choose(editor, 'mlir-opt (')
    editor:sees('--tool=mlir-opt')
    editor:keys('--sccp<Tab>')
    editor:keys(' --symbol-pri<Tab>')
    editor:sees('Mark symbols private')
    editor:keys('<CR>')
    editor:holds('func.func @sum', STAGE)
    editor:keys('G')
    editor:holds('func.func private @sum', STAGE)
    equal(editor:lua('return #vim.api.nvim_list_wins()'), 3)
  end,

  ['a tool is given by a path, whose characters mean nothing'] = function(editor)
    build_tool("it's $(5%s)", '--mlir-print-op-generic')
    editor:serve('a.mlir', SUM)
    editor:command(("Toy tool %s/it's\\ $(5%%s)/build/bin/my-opt --cse"):format(vim.fn.getcwd()))
    editor:holds('"func.func"', STAGE)
  end,

  ['a tool that is not allowed is named, and asked about once'] = function(editor)
    build_tool('refused', '')
    editor:serve('refused/a.mlir', SUM)
    editor:command('Toy tool my-opt --cse')
    choose(editor, 'Not Now')
    editor:holds('was not allowed to start', STAGE)
    editor:keys('q')
    equal(editor:eval('[winnr("$"), mode()]'), { 1, 'n' })
  end,

  ['tools, passes and options are completed'] = function(editor)
    editor:serve('a.mlir', SUM)
    equal(complete(editor, 'Toy tool mlir-op'), { 'mlir-opt' })
    equal(complete(editor, 'Toy tool mlir-opt --cse --scc'), { '--sccp' })
    equal(complete(editor, 'Toy tool mlir-opt --canonicalize=top'), { '--canonicalize=top-down=' })
    equal(complete(editor, 'Toy tool mlir-opt --toy-'), {})
    equal(complete(editor, 'Toy pipeline --tool=mlir-opt canonicalize{a=1 top'), { 'top-down=' })
    equal(complete(editor, 'Toy pipeline cse,canonicalize{re'), { 'cse,canonicalize{reassociate=' })
  end,

  ["a pass's warnings stand under it, also if it changed nothing"] = function(editor)
    editor:serve('a.mlir', SUM)
    editor:command('Toy pipeline convert-vector-to-scf,cse{nonsense=1}')
    editor:holds('nonsense', LIST)
    editor:keys('u')
    assert(editor:text(LIST):find('\n +warning: .*%-%-tool.*cse[^\n]*\n +warning: .*nonsense'))
  end,

  ["a failed pass's message stands at its source line, and Enter goes there"] = function(editor)
    editor:serve('a.mlir', [[
      func.func @f(%t: tensor<4xf32>) -> tensor<4xf32> {
        %r = "my.op"(%t) : (tensor<4xf32>) -> tensor<4xf32>
        return %r : tensor<4xf32>
      }]])
    editor:command('Toy tool mlir-opt --allow-unregistered-dialect --cse --one-shot-bufferize')
    editor:holds('failed', LIST)
    editor:sees('── op was not bufferized')
    editor:keys('G<CR>')
    equal(editor:eval('[bufname(), line("."), col(".")]'), { 'a.mlir', 2, 14 })
    editor:command('Toy close')
    editor:sees_no('not bufferized')
  end,

  ['a rebuilt tool refreshes the stage'] = function(editor)
    build_tool('my project', '')
    editor:serve('my project/a.mlir', SUM)
    editor:command('Toy tool my-opt --cse')
    choose(editor, 'Allow')
    editor:holds('func.func @sum', STAGE)
    build_tool('my project', '--mlir-print-op-generic')
    editor:holds('"func.func"', STAGE)
  end,

  ['a test fails on its CHECK line, and passes once that is mended'] = function(editor)
    editor:serve('a.mlir', CHECKED)
    use_lens(editor, 'Run test')
    choose(editor, 'Allow')
    editor:sees('RUN line 1 of a.mlir  failed')
    editor:holds('expected string not found', OUTPUT)
    assert(diagnostic_at(editor, 3).message:find('not found'))
    editor:says('a.mlir failed on line 3')
    editor:command('let v:errmsg = ""')
    editor:command('3substitute/subi/muli/')
    editor:command('Toy test')
    editor:holds('a.mlir passed', OUTPUT)
    equal(editor:lua('return vim.diagnostic.get(0)'), {})
  end,

  ["an allowed tool's errors show after a save, and announced ones are not red"] = function(editor)
    editor:serve('a.mlir', [[
      // RUN: mlir-opt %s --verify-diagnostics
      func.func @f() -> i32 {
        // expected-error @+1 {{undeclared}}
        return %none : i32
      }]])
    equal(diagnostic_at(editor, 4).severity, vim.diagnostic.severity.INFO)
    editor:serve('b.mlir', '// RUN: mlir-opt %s --cse\n' .. SUM)
    use_lens(editor, 'Show passes of this RUN line')
    choose(editor, 'Allow')
    editor:holds('@sum', STAGE)
    editor:keys('qGo"my.op"() : () -> ()<Esc>')
    editor:command('write')
    assert(diagnostic_at(editor, 8).message:find('unregistered dialect'))
  end,

  ['directives and variables stand out in a CHECK comment'] = function(editor)
    editor:serve('a.mlir', CHECKED)
    local function look_of(text)
      editor:go_to(text)
      return editor:lua([[
        vim.cmd.redraw()
        local place = vim.fn.screenpos(0, vim.fn.line('.'), vim.fn.col('.'))
        return vim.fn.screenattr(place.row, place.col)
      ]])
    end
    editor:await('their colours', function()
      local comment = look_of('arith.subi')
      return look_of('CHECK:') ~= comment and look_of('SUM:') ~= comment
    end)
  end,

  ['a log and a folder of dumps open with no buffer'] = function(editor)
    vim.fn.writefile(vim.split(SUM, '\n'), 'sum.mlir')
    local command = { 'mlir-opt', 'sum.mlir', '--cse', '--symbol-privatize' }
    table.insert(command, '--mlir-print-ir-after-all')
    vim.fn.writefile(vim.split(vim.system(command):wait().stderr, '\n'), 'my passes.log')
    table.insert(command, '--mlir-print-ir-tree-dir=dumps')
    vim.system(command):wait()
    equal(complete(editor, 'Toy log my\\ pa'), { 'my\\ passes.log' })
    for _, path in ipairs({ 'my passes.log', 'dumps' }) do
      editor:command('Toy log ' .. vim.fn.fnameescape(path))
      editor:sees('Passes: ' .. path)
      editor:holds('func.func @sum', STAGE)
      editor:keys('<Tab>d')
      editor:sees('diff against cse: +1 -1')
      editor:keys('r')
      editor:says(':Toy run does not apply to a saved log')
      editor:keys('q')
      equal(editor:eval('map(getbufinfo(), "v:val.name")'), { '' })
    end
    editor:command('Toy log nowhere')
    editor:says('there is no nowhere')
  end,
})
