-- Shows a failed pass's message at the source line that it names.
local M = {}

local namespace = vim.api.nvim_create_namespace('toy.failure')

---@param source integer
---@param stage toy.Stage?
---@return vim.Diagnostic.Set?
local function locate(source, stage)
  local line, column, message = (stage and stage.error or ''):match('^([1-9]%d*):(%d+): (.*)')
  local text = line and vim.fn.getbufline(source, line)[1]
  if not (stage and text) then
    return nil
  end
  return {
    lnum = line - 1,
    col = vim.str_byteindex(text, 'utf-32', math.max(column - 1, 0), false),
    end_col = #text,
    message = message,
    source = 'stage ' .. stage.label,
    severity = vim.diagnostic.severity.ERROR,
  }
end

function M.clear()
  vim.diagnostic.reset(namespace)
end

---@param source integer
---@param stage toy.Stage? that has failed
function M.draw(source, stage)
  M.clear()
  local found = locate(source, stage)
  if not found then
    return
  end
  -- The server reports most mistakes by itself.
  for _, other in ipairs(vim.diagnostic.get(source, { lnum = found.lnum })) do
    local is_around = other.col <= found.col and found.col <= other.end_col
    if other.message == found.message or (is_around and other.severity == found.severity) then
      return
    end
  end
  vim.diagnostic.set(namespace, source, { found }, { virtual_lines = true })
end

---@param source integer
---@param stage toy.Stage?
---@return boolean has_jumped
function M.jump(source, stage)
  local found, window = locate(source, stage), vim.fn.bufwinid(source)
  if not found or window == -1 then
    return false
  end
  vim.api.nvim_set_current_win(window)
  vim.api.nvim_win_set_cursor(window, { found.lnum + 1, found.col })
  return true
end

return M
