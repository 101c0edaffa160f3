-- K in a stage: the server's hover.
local server = require('toy.server')

local M = {}

---Opens the stage in the server for this one question, so that stepping costs it nothing.
---@param source integer
function M.describe_operation(source)
  local buffer = vim.api.nvim_get_current_buf()
  local client = vim.bo.filetype == 'toy_mlir' and server.client(source)
  if not client then
    vim.notify('toy: only the MLIR stages have documentation')
    return
  end
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n')
  local document = { uri = params.textDocument.uri, languageId = 'mlir', version = 0, text = text }
  vim.diagnostic.enable(false, { bufnr = buffer })
  client:notify('textDocument/didOpen', { textDocument = document })
  local reply = client:request_sync('textDocument/hover', params, 5000, source)
  client:notify('textDocument/didClose', { textDocument = params.textDocument })
  if not (reply and reply.result) then
    vim.notify('toy: nothing to describe here')
    return
  end
  local lines = vim.lsp.util.convert_input_to_markdown_lines(reply.result.contents)
  vim.lsp.util.open_floating_preview(lines, 'markdown', { focus_id = 'toy', max_width = 80 })
end

return M
