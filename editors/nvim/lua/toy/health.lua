-- :checkhealth toy
local config = require('toy.config')
local parsers = require('toy.parsers')
local server = require('toy.server')

local M = {}

local LOADING_MS = 5000
local ORIGINS = { project = 'from this project', upstream = 'from the installed MLIR' }

---Looks where the server does: beside it, then on PATH.
---@param server_path string
---@return string? path
local function find_compiler(server_path)
  local folder = vim.fs.dirname(vim.uv.fs_realpath(server_path) or server_path)
  local module = vim.fs.joinpath(folder, 'toyc.wasm')
  if vim.uv.fs_stat(module) then
    return module
  end
  local path = vim.fn.exepath(vim.fs.joinpath(folder, 'toyc'))
  path = path ~= '' and path or vim.fn.exepath('toyc')
  return path ~= '' and path or nil
end

local function check_programs()
  local path = server.find()
  if not path then
    return vim.health.error(server.missing_message())
  end
  vim.health.ok('server: ' .. path)
  local compiler = find_compiler(path)
  if not compiler then
    vim.health.error('toyc is neither beside toy-lsp nor on PATH; stages and runs need it')
  else
    vim.health.ok('compiler: ' .. compiler)
  end
  if server.lacks_llvm() then
    vim.health.info(
      'this is the WebAssembly build; the native one adds LLVM IR, assembly, fast runs and profiles'
    )
  end
end

---@param language string
local function check_parser(language)
  local failure = parsers.load(language)
  if failure then
    vim.health.warn(('parser %s: %s'):format(language, failure), 'See :help toy-parsers')
  elseif not vim.treesitter.query.get(language, 'highlights') then
    vim.health.warn(('queries/%s/highlights.scm is not on the runtime path'):format(language))
  else
    vim.health.ok('parser and queries: ' .. language)
  end
end

---@param buffer integer
---@return { dialects: table[], problem: string?, isLoading: boolean }?
local function fetch_dialects(buffer)
  local params, deadline = { textDocument = server.document(buffer) }, vim.uv.now() + LOADING_MS
  while true do
    local result = server.await(function(on_reply)
      return server.request(buffer, 'toy/dialects', params, on_reply)
    end)
    if not (result and result.isLoading) or vim.uv.now() > deadline then
      return result
    end
    vim.wait(100)
  end
end

---@param buffer integer
local function check_dialects(buffer)
  local name = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ':~:.')
  vim.health.start('Dialects of ' .. (name ~= '' and name or 'buffer ' .. buffer))
  local result = fetch_dialects(buffer)
  if not result then
    vim.health.warn('the server did not list them')
    return
  end
  for _, dialect in ipairs(result.dialects) do
    local head = ('%s, %s: %s'):format(dialect.name, ORIGINS[dialect.origin], dialect.summary)
    vim.health.ok(table.concat(vim.list_extend({ head }, dialect.files), '\n'))
  end
  if type(result.problem) == 'string' then
    vim.health.warn(result.problem)
  elseif result.isLoading then
    vim.health.info('still loading; check again in a moment')
  elseif #result.dialects == 0 then
    vim.health.info('none from .td files')
  end
end

function M.check()
  vim.health.start('toy')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or later is needed')
  end
  for _, problem in ipairs(config.problems()) do
    vim.health.warn(problem)
  end
  check_programs()
  if vim.fn.executable('dot') == 1 then
    vim.health.ok('Graphviz: ' .. vim.fn.exepath('dot'))
  else
    vim.health.info("without Graphviz's dot, :Toy graph shows text and no picture")
  end
  check_parser('toy')
  check_parser('toy_mlir')
  vim.health.info('.mlir support is ' .. (config.get().mlir and 'on' or 'off'))
  local sources = vim.tbl_filter(function(buffer)
    return vim.bo[buffer].filetype ~= 'tablegen'
  end, server.buffers())
  if #sources == 0 then
    vim.health.info('open a Toy or MLIR file to see its dialects here')
  end
  vim.iter(sources):each(check_dialects)
end

return M
