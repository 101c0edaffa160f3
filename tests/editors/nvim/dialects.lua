-- Dialects from .td files.
local Editor = require('editor')
local equal = Editor.equal

local GEO = [[
include "mlir/IR/OpBase.td"
def Geo_Dialect : Dialect { let name = "geo"; }
def Geo_OriginOp : Op<Geo_Dialect, "origin"> {
  let results = (outs F64:$x);
  let assemblyFormat = "attr-dict";
}
]]

local USE = 'func.func @f() {\n  %x = geo.origin\n  return\n}\n'

-- The two files lie in different folders, so that only the project's root joins them.
local function make_project(name, marker, text)
  vim.fn.mkdir(name .. '/include', 'p')
  vim.fn.mkdir(name .. '/test', 'p')
  vim.fn.writefile({ text }, name .. '/' .. marker)
  vim.fn.writefile(vim.split(GEO, '\n'), name .. '/include/Geo.td')
  vim.fn.writefile(vim.split(USE, '\n'), name .. '/test/use.mlir')
end

local function sees_diagnostic(editor, line, text)
  editor:await(('"%s" on line %d'):format(text, line), function()
    local found = editor:lua('return vim.diagnostic.get(0, { lnum = ... })', line - 1)[1]
    return found and found.message:find(text, 1, true)
  end)
end

Editor.run({
  ["the health check lists a project's dialects"] = function(editor)
    make_project('repository', '.git', '')
    editor:serve('repository/test/use.mlir', USE)
    editor:command('checkhealth toy')
    editor:holds('Dialects of repository/test/use.mlir')
    editor:holds('OK geo, from this project: ')
    editor:holds('include/Geo.td')
  end,

  ['a .td file has errors and references, beside tblgen-lsp-server'] = function(editor)
    make_project('project', 'toy.json', '{ "td": "include" }')
    editor:lua([[
      vim.lsp.config('tblgen', { cmd = { 'tblgen-lsp-server' }, filetypes = { 'tablegen' } })
      vim.lsp.enable('tblgen')
    ]])
    editor:serve('project/test/use.mlir', USE)
    editor:serve('project/include/Geo.td', GEO)
    editor:await('both servers', function()
      return editor:lua('return #vim.lsp.get_clients({ bufnr = 0 })') == 2
    end)
    local root = editor:lua("return vim.lsp.get_clients({ name = 'toy-lsp' })[1].root_dir")
    equal({ vim.fs.basename(root), editor:eval('&formatexpr') }, { 'project', '' })
    editor:go_to('Geo_OriginOp')
    editor:await('the use', function()
      editor:keys('grr')
      return editor:screen():find('use%.mlir|2 col')
    end)
    editor:command('cclose')
    editor:command('%substitute/F64/F65/ | write')
    editor:await("the server's error", function()
      return editor:lua([[
        local client = vim.lsp.get_clients({ name = 'toy-lsp' })[1]
        local namespace = vim.lsp.diagnostic.get_namespace(client.id)
        return #vim.diagnostic.get(0, { namespace = namespace, lnum = 3 }) > 0
      ]])
    end)
  end,

  ['saving a .td file updates the files that use it'] = function(editor)
    make_project('saved', 'toy.json', '{ "td": "include" }')
    editor:serve('saved/test/use.mlir', USE)
    editor:serve('saved/include/Geo.td', GEO)
    editor:command('%substitute/"origin"/"origins"/ | write')
    editor:command('buffer use.mlir')
    sees_diagnostic(editor, 2, 'geo.origins')
  end,

  ['.td support can be switched off'] = function(editor)
    editor:lua('vim.g.toy = { tablegen = false }')
    editor:open('a.td', GEO)
    equal(editor:eval('&filetype'), 'tablegen')
    equal(editor:lua('return #vim.lsp.get_clients({ _uninitialized = true })'), 0)
  end,
})
