-- Starts toy-lsp, one for all buffers, and talks to it.
local config = require('toy.config')
local log = require('toy.log')

local M = {}

local NAME = 'toy-lsp'
local AWAIT_MS = 3000

---@return table
local function settings()
  local options = config.get()
  return { hints = options.hints, optimize = options.optimize, run = options.run }
end

---@param buffer integer
local function show_lenses(buffer)
  if vim.lsp.codelens.enable then
    vim.lsp.codelens.enable(true, { bufnr = buffer })
    return
  end
  -- Neovim 0.11 leaves it to plugins to keep lenses fresh.
  local function refresh()
    ---@diagnostic disable-next-line: deprecated
    vim.lsp.codelens.refresh({ bufnr = buffer })
  end
  vim.api.nvim_create_autocmd({ 'TextChanged', 'InsertLeave' }, {
    group = vim.api.nvim_create_augroup('toy.lenses.' .. buffer, {}),
    buffer = buffer,
    callback = refresh,
  })
  refresh()
end

---@type table<string, fun(command: lsp.Command, context: { bufnr: integer })>
local COMMANDS = {
  ['toy.run'] = function(command, context)
    require('toy.run').start(context.bufnr, function()
      return command.arguments[2] --[[@as toy.RunOptions?]]
    end)
  end,
  ['toy.runTest'] = function(command, context)
    require('toy.run').test(context.bufnr, command.arguments[2] --[[@as string?]])
  end,
  ['toy.showPipeline'] = function(command, context)
    require('toy.explorer').show_pipeline(context.bufnr, command.arguments[2] --[[@as string]])
  end,
  ['toy.showStage'] = function(command, context)
    require('toy.explorer').show_passes(context.bufnr, command.arguments[2] --[[@as string]])
  end,
}

---@type table<string, lsp.Handler>
local HANDLERS = {
  -- Neovim's own handler keeps the old hints if the window is drawn before the new ones arrive.
  ['workspace/inlayHint/refresh'] = function(_, _, context)
    local client = vim.lsp.get_client_by_id(context.client_id)
    for buffer in pairs(client and client.attached_buffers or {}) do
      if vim.lsp.inlay_hint.is_enabled({ bufnr = buffer }) then
        vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
      end
    end
    return vim.NIL
  end,
  ['toy/stagesChanged'] = function(_, params)
    local explorer = require('toy.explorer')
    local source = explorer.source()
    if source and vim.uri_to_fname(M.document(source).uri) == vim.uri_to_fname(params.uri) then
      explorer.refresh()
    end
  end,
  ['toy/dialectsChanged'] = function() end, -- :checkhealth asks when it runs
}

---The requests under way, and the id of the client that each went to.
---@type table<fun(failure: string?, result: any), integer>
local pending = {}

---Neovim never calls back for a request whose server has ended.
---@param client_id integer
local function fail_pending(client_id)
  for _, finish in ipairs(vim.tbl_keys(pending)) do
    if pending[finish] == client_id then
      finish('toy-lsp ended before it answered')
    end
  end
end

---Where the server seeks symbols and `.td` files: the project, or else the file's own folder.
---@param buffer integer
---@return string?
local function root_of(buffer)
  local name = vim.api.nvim_buf_get_name(buffer)
  if name == '' then
    return nil
  end
  return vim.fs.root(buffer, { 'toy.json', '.git', '.hg' }) or vim.fs.dirname(name)
end

---One server has the roots of all buffers. Neovim's own function for this would also tell the
---buffer's other servers.
---@param client vim.lsp.Client
---@param root string?
local function add_root(client, root)
  local folders = client.workspace_folders or {}
  local is_known = vim.iter(folders):any(function(folder)
    return folder.name == root
  end)
  if root and not is_known then
    local added = { { uri = vim.uri_from_fname(root), name = root } }
    client.workspace_folders = vim.list_extend(folders, added)
    local event = { added = added, removed = {} }
    client:notify('workspace/didChangeWorkspaceFolders', { event = event })
  end
end

---@return string? path
function M.find()
  local path = vim.fn.exepath(vim.fs.normalize(config.get().server))
  return path ~= '' and path or nil
end

---@return string
function M.missing_message()
  local remedy = "run ./dev install, install Toy's npm package, or set vim.g.toy.server"
  return ('%s not found: %s'):format(config.get().server, remedy)
end

---@param buffer integer
---@return integer? id of the client; nil when there is no server to start
function M.attach(buffer)
  local path = M.find()
  -- Quitting unloads the buffers, and the explorer then asks for its stages once more.
  if not path or vim.v.exiting ~= vim.NIL then
    return nil
  end
  return vim.lsp.start({
    name = NAME,
    cmd = { path },
    root_dir = root_of(buffer),
    -- mlir-lsp-server knows only UTF-16, and Neovim wants one encoding for a buffer's servers.
    capabilities = { general = { positionEncodings = { 'utf-16' } } },
    init_options = vim.tbl_extend('error', settings(), { showsRunOutput = true }),
    settings = { toy = settings() },
    commands = COMMANDS,
    handlers = HANDLERS,
    on_exit = vim.schedule_wrap(function(_, _, client_id)
      fail_pending(client_id)
    end),
    on_attach = function(client, attached)
      add_root(client, root_of(attached))
      if vim.bo[attached].filetype == 'tablegen' then
        -- The server does not format it, so `gq` would do nothing.
        if vim.bo[attached].formatexpr == 'v:lua.vim.lsp.formatexpr()' then
          vim.bo[attached].formatexpr = ''
        end
        return
      end
      vim.lsp.inlay_hint.enable(true, { bufnr = attached })
      if config.get().lenses then
        show_lenses(attached)
      end
    end,
  }, {
    bufnr = buffer,
    attach = not log.path(buffer),
    reuse_client = function(client)
      return client.name == NAME and not client:is_stopped()
    end,
  })
end

---The buffer's client, started again if it has ended.
---@param buffer integer
---@return vim.lsp.Client?
function M.client(buffer)
  ---@return vim.lsp.Client?
  local function running()
    local filter = { name = NAME, bufnr = not log.path(buffer) and buffer or nil }
    return vim.iter(vim.lsp.get_clients(filter)):find(function(client)
      return not client:is_stopped()
    end)
  end
  local id = not running() and M.attach(buffer)
  if id then
    vim.wait(5000, function()
      return running() ~= nil or vim.lsp.get_client_by_id(id) == nil
    end, 10)
  end
  return running()
end

---Calls `on_reply` once, unless the request is cancelled first.
---@param buffer integer
---@param method string
---@param params table?
---@param on_reply fun(failure: string?, result: any)
---@return fun() cancel
function M.request(buffer, method, params, on_reply)
  ---@param failure string?
  ---@param result any
  local function finish(failure, result)
    if pending[finish] then
      pending[finish] = nil
      on_reply(failure, result)
    end
  end
  local client, id = M.client(buffer), nil
  if client then
    pending[finish] = client.id
    ---@cast method vim.lsp.protocol.Method.ClientToServer.Request
    id = select(2, client:request(method, params, function(failure, result)
      finish(failure and failure.message, result)
    end, buffer))
  end
  if not id then
    pending[finish] = nil
    on_reply(M.find() and 'toy-lsp did not start: see :checkhealth vim.lsp' or M.missing_message())
  end
  return function()
    if pending[finish] and client and id then
      pending[finish] = nil
      client:cancel_request(id)
    end
  end
end

---For what cannot wait for a callback, such as completion. Gives nil for a failure or a late reply.
---@param send fun(on_reply: fun(failure: string?, result: any)): fun()
---@return any
function M.await(send)
  local is_done, found = false, nil
  local cancel = send(function(_, result)
    is_done, found = true, result
  end)
  vim.wait(AWAIT_MS, function()
    return is_done
  end, 10)
  cancel()
  return found
end

---@param buffer integer
---@return lsp.TextDocumentIdentifier
function M.document(buffer)
  local path = log.path(buffer)
  return { uri = path and vim.uri_from_fname(path) or vim.uri_from_bufnr(buffer) }
end

---@return integer[] buffers that the server has
function M.buffers()
  local buffers = {}
  for _, client in ipairs(vim.lsp.get_clients({ name = NAME })) do
    vim.list_extend(buffers, vim.tbl_keys(client.attached_buffers))
  end
  table.sort(buffers)
  return buffers
end

---@return boolean whether a server is running, and is the WebAssembly build
function M.lacks_llvm()
  return vim.iter(vim.lsp.get_clients({ name = NAME })):any(function(client)
    return vim.tbl_get(client.server_capabilities, 'experimental', 'hasLlvm') == false
  end)
end

---Tells the server, if one is running.
---@param method vim.lsp.protocol.Method.ClientToServer.Notification
---@param params table
function M.notify(method, params)
  for _, client in ipairs(vim.lsp.get_clients({ name = NAME })) do
    client:notify(method, params)
  end
end

function M.send_settings()
  for _, client in ipairs(vim.lsp.get_clients({ name = NAME })) do
    client.settings = { toy = settings() }
    client:notify('workspace/didChangeConfiguration', { settings = client.settings })
  end
end

function M.restart()
  for _, client in ipairs(vim.lsp.get_clients({ name = NAME })) do
    local buffers = vim.tbl_keys(client.attached_buffers)
    client:stop()
    vim.wait(1000, function()
      return vim.lsp.get_client_by_id(client.id) == nil
    end, 10)
    vim.iter(buffers):each(M.attach)
  end
end

return M
