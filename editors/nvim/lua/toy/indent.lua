-- Indents by brackets. It reads lines, not the tree, which is at its worst in half-typed code.
local M = {}

local LOOKBACK_LINES = 2000

---@param number integer
---@return string code the line without its strings and comment
local function code_at(number)
  local comment = vim.bo.filetype == 'toy' and '#.*' or '//.*'
  return (vim.fn.getline(number):gsub('\\.', ''):gsub('"[^"]*"', ''):gsub(comment, ''))
end

---@param number integer
---@return integer? line of the innermost bracket that is open where line `number` starts
local function enclosing_line(number)
  local closed = 0
  for line = number - 1, math.max(1, number - LOOKBACK_LINES), -1 do
    for bracket in code_at(line):reverse():gmatch('[%[%](){}]') do
      closed = closed + (bracket:find('[%])}]') and 1 or -1)
      if closed < 0 then
        return line
      end
    end
  end
  return nil
end

---@return integer
function M.expression()
  local number = vim.v.lnum
  local opening = enclosing_line(number)
  if not opening then
    return number > LOOKBACK_LINES and -1 or 0
  end
  -- After `def f(a,` and `b) {`, the block is measured from the `def`.
  local is_continuation = code_at(opening):gsub('%b()', ''):find(')', 1, true)
  local base = vim.fn.indent(is_continuation and enclosing_line(opening) or opening)
  return code_at(number):find('^%s*[%])}^]') and base or base + vim.fn.shiftwidth()
end

return M
