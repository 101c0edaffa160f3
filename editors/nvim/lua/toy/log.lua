-- A saved log or a folder of dumps. Only the server reads it; an empty buffer stands in for it.
local M = {}

---@param path string
---@return integer buffer
function M.open(path)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.b[buffer].toy_log = path
  return buffer
end

---@param buffer integer
---@return string? path nil unless the buffer stands in for a log
function M.path(buffer)
  return vim.api.nvim_buf_is_valid(buffer) and vim.b[buffer].toy_log or nil
end

---@param buffer integer left alone unless it stands in for a log
function M.close(buffer)
  if M.path(buffer) then
    vim.api.nvim_buf_delete(buffer, { force = true })
  end
end

return M
