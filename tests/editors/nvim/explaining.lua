-- Steps, refusals, the graph, and experiments with the explored pipeline.
local Editor = require('editor')
local equal = Editor.equal

local STAGE, LIST, OUTPUT = 'toy://stage', 'toy://passes', 'toy://output'

local TOY = [=[
def square(x) {
  return x * x;
}

def main() {
  var a = [[1, 2], [3, 4]];
  var b = square(a);
  print(square(b) - transpose(transpose(a)));
}
]=]

local RULES = [[
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
def Geo_Dialect : Dialect { let name = "geo"; }
def Geo_FlipOp : Op<Geo_Dialect, "flip"> {
  let arguments = (ins F64:$x);
  let results = (outs F64:$y);
  let assemblyFormat = "$x attr-dict";
}
def FlipTwice : Pat<(Geo_FlipOp (Geo_FlipOp $x)), (replaceWithValue $x)>;
]]

local FLIPS = [[
func.func @f(%x: f64) -> f64 {
  %a = geo.flip %x
  %b = geo.flip %a
  return %b : f64
}
]]

local function explore(editor, pipeline, stage)
  editor:serve('a.toy', TOY)
  editor:command('Toy pipeline ' .. pipeline)
  editor:command('Toy stage ' .. stage)
  editor:await('the stage ' .. stage, function()
    return editor:screen():find('%d+/%d+ ' .. vim.pesc(stage))
  end)
end

local function sees_touched(editor, text)
  editor:await(tostring(text) .. ' to be marked', function()
    return text == editor:lua([[
      local buffer, namespace = vim.fn.bufnr('a.toy'), vim.api.nvim_get_namespaces()['toy.touched']
      local mark = vim.api.nvim_buf_get_extmarks(buffer, namespace, 0, -1, { details = true })[1]
      return mark and vim.api.nvim_buf_get_text(
        buffer, mark[2], mark[3], mark[4].end_row, mark[4].end_col, {})[1]
    ]])
  end)
end

local function count(text, word)
  return select(2, text:gsub(vim.pesc(word), ''))
end

Editor.run({
  ['a stage unfolds, and the keys go through its steps'] = function(editor)
    explore(editor, 'inline,cse', 'inline')
    local total = tonumber(editor:text(LIST):match('inline [^\n]* (%d+) steps'))
    editor:keys('s')
    editor:sees(('inline, step 1/%d'):format(total))
    equal(count(editor:text(STAGE), 'generic_call'), 1)
    assert(editor:screen():find('%- +%%%S+ = toy%.generic_call @square'))
    sees_touched(editor, 'square(a)')
    editor:keys('d')
    editor:await('the plain step', function()
      return count(editor:screen(), 'generic_call @square') == 1
    end)
    editor:keys('<Tab>')
    editor:sees('inline, step 2/')
    equal(count(editor:text(STAGE), 'generic_call'), 0)
    sees_touched(editor, 'square(b)')
    editor:keys('k')
    editor:sees('inline, step 1/')
    editor:keys(('<Tab>'):rep(total))
    editor:sees('2/2 cse')
    sees_touched(editor, vim.NIL)
    editor:keys('<S-Tab>')
    editor:sees(('inline, step %d/'):format(total))
    editor:keys('s')
    editor:sees_no(', step ')
    equal(count(editor:text(LIST), '\n'), 2)
  end,

  ['many steps are listed a page at a time, and an edit may take some away'] = function(editor)
    editor:serve('a.toy', 'def main() {\n' .. ('  print(-[1]);\n'):rep(1100) .. '}')
    editor:command('Toy pipeline toy-shape-inference')
    editor:command('Toy stage 1')
    editor:command('Toy steps 500')
    editor:sees('step 500/1100')
    editor:holds('steps 501 to 1100 ...', LIST)
    editor:keys('j')
    editor:sees('step 501/1100')
    editor:holds('steps 1 to 500 ...', LIST)
    equal(count(editor:text(LIST), '\n'), 503)
    editor:keys('<C-w>k')
    editor:command('5,1101delete')
    editor:sees('step 3/3')
  end,

  ['a refusal gives its reason, and leads to the source'] = function(editor)
    explore(editor, 'toy-shape-inference', 'toy-shape-inference')
    editor:keys('s')
    editor:holds('run inline first', LIST)
    editor:go_to('line 7: ')
    sees_touched(editor, 'square(a)')
    editor:keys('<CR>')
    equal(editor:eval('[bufname(), line("."), col(".")]'), { 'a.toy', 7, 11 })
  end,

  ["a step leads to the user's rule"] = function(editor)
    vim.fn.mkdir('rules', 'p')
    vim.fn.writefile({ '{ "td": "Geo.td", "upstream": false }' }, 'rules/toy.json')
    vim.fn.writefile(vim.split(RULES, '\n'), 'rules/Geo.td')
    editor:serve('rules/flips.mlir', FLIPS)
    editor:command('Toy pipeline apply-rules')
    editor:command('Toy stage apply-rules')
    editor:command('Toy steps')
    editor:holds('1. FlipTwice', LIST)
    editor:keys('gd')
    editor:reaches(9)
    equal(editor:eval('expand("%:t")'), 'Geo.td')
  end,

  ['the graph is drawn by dot, and handed to a viewer'] = function(editor)
    explore(editor, 'inline', 'input')
    editor:lua('vim.ui.open = function(path) vim.g.opened = path end')
    editor:keys('gx')
    editor:says('Graph of input')
    local picture = table.concat(vim.fn.readfile(editor:eval('g:opened')), '\n')
    assert(picture:find('<svg') and picture:find('>toy.generic_call<', 1, true))
  end,

  ["without dot, a step's graph is shown as text"] = function(editor)
    explore(editor, 'inline', 'inline')
    editor:lua('vim.g.toy = { server = vim.fn.exepath("toy-lsp") }; vim.env.PATH = "/nowhere"')
    editor:keys('sgx')
    editor:sees('Graph of inline, step 1  Install Graphviz')
    equal(count(editor:text('toy://graph'), 'toy.generic_call'), 1)
    editor:keys('q')
    editor:sees_no('Graph of')
  end,

  ['a stage is edited with the passes that remained'] = function(editor)
    explore(editor, 'inline,toy-shape-inference,canonicalize{reassociate=false}', 'inline')
    local text = editor:text(STAGE)
    editor:keys('i')
    editor:sees('Passes: toy-shape-inference,canonicalize{reassociate=false}')
    equal(editor:eval('[bufname(), &modified, filereadable(@%)]'), { 'a-inline.mlir', 1, 0 })
    equal(editor:text(), text)
    editor:command('Toy stage canonicalize')
    editor:command('%substitute/toy.sub/toy.div/')
    editor:holds('toy.div', STAGE)
  end,

  ["another tool's stage is edited with that tool"] = function(editor)
    editor:serve('a.mlir', 'func.func private @unused()\n')
    editor:command('Toy tool mlir-opt --cse --symbol-dce')
    editor:holds('symbol-dce', LIST)
    editor:keys('<Tab>i')
    editor:await('the passes that remained', function()
      return editor:text(LIST):find('^> 0 input[^\n]*\n  1 symbol%-dce[^\n]*$')
    end)
    equal(editor:eval('bufname()'), 'a-cse.mlir')
    assert(editor:screen():find('Passes: %-%-tool=/%S*mlir%-opt'))
  end,

  ["one key changes a pass's options, and another measures"] = function(editor)
    editor:serve('a.toy', 'def main() {\n  var a<16, 16> = 2;\n  var b = a * a;\n  print(b);\n}')
    editor:command('Toy passes')
    editor:command('Toy stage affine-loop-tile')
    editor:sees(' affine-loop-tile (unchanged)')
    editor:lua([[vim.ui.input = function(question, answer)
      answer(question.default .. 'tile-size=4')
    end]])
    editor:keys('c')
    editor:holds('step 4', STAGE)
    editor:keys('P')
    editor:sees('Profile of a.toy with your pipeline')
    editor:sees('GFLOP/s')
    editor:await('a time at the end of the line', function()
      return editor:screen():find('a %* a; +[%d.]+ ms, %d+%%')
    end)
  end,

  ["the explorer's run takes its pipeline, and a plain one does not"] = function(editor)
    editor:serve('a.toy', TOY)
    editor:command('Toy pipeline nonsense')
    editor:keys('r')
    editor:holds('nonsense', OUTPUT)
    editor:command('Toy run')
    editor:holds('78.000000 252.000000', OUTPUT)
  end,
})
