-- K in the explorer: what a pass, or an operation in a stage, does.
local list = require('toy.explorer.list')
local passes = require('toy.explorer.passes')
local server = require('toy.server')

local M = {}

local FLOAT = { focus_id = 'toy.hover', max_width = 80 }

function M.describe_pass()
  local stage = list.stage_at(vim.fn.line('.'))
  local summary = stage and passes.summary(stage.name)
  if summary then
    vim.lsp.util.open_floating_preview({ summary }, 'plaintext', vim.deepcopy(FLOAT))
  end
end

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
  vim.lsp.util.open_floating_preview(lines, 'markdown', vim.deepcopy(FLOAT))
end

return M
