-- What each pass is for, in the compiler's own words.
local server = require('toy.server')

local M = {}

local TIMEOUT_MS = 5000
local OTHER_STAGES = {
  input = 'The program as MLIR, before any pass.',
  ['llvm-ir'] = "The llvm dialect translated to LLVM's own IR; with -opt, LLVM optimizes it.",
  assembly = 'The machine code that LLVM makes of it.',
}

---@type table<string, string>?
local known

---@return table<string, string> summaries by the name of the pass; empty without a compiler
function M.all()
  local compiler = not known and server.find_compiler()
  if compiler then
    known = {}
    local listing = vim.system({ compiler, '--list-passes' }):wait(TIMEOUT_MS).stdout or ''
    for line in listing:gmatch('[^\n]+') do
      local name, summary = line:match('^  ([%w-]+)  +(.+)')
      if name then
        known[name] = summary:gsub(' Also: .*', '') -- its other names
      end
    end
  end
  return known or {}
end

---@param name string of a stage
---@return string?
function M.summary(name)
  return OTHER_STAGES[name] or M.all()[name]
end

return M
