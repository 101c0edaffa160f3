-- :checkhealth toy
local config = require('toy.config')
local parsers = require('toy.parsers')
local server = require('toy.server')

local M = {}

---Looks where the server does: beside it, then on PATH.
---@param server_path string
---@return string? path
local function find_compiler(server_path)
  local folder = vim.fs.dirname(vim.uv.fs_realpath(server_path) or server_path)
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

function M.check()
  vim.health.start('toy')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or later is needed')
  end
  for _, problem in ipairs(config.problems()) do
    vim.health.warn(problem)
  end
  check_programs()
  check_parser('toy')
  check_parser('toy_mlir')
  vim.health.info('.mlir support is ' .. (config.get().mlir and 'on' or 'off'))
end

return M
