-- Loads the tree-sitter parsers: prebuilt from the runtime path, or else compiled from grammar/.
local M = {}

local GRAMMAR_FOLDERS = { toy = 'toy', toy_mlir = 'mlir' }
local BUILD_TIMEOUT_MS = 60000

---@type table<string, string>
local failures = {}

---@param language string
---@return string
local function source_folder(language)
  local this_file = debug.getinfo(1, 'S').source:sub(2)
  local here = vim.fs.dirname(vim.uv.fs_realpath(this_file) or this_file)
  return vim.fs.normalize(('%s/../../../../grammar/%s/src'):format(here, GRAMMAR_FOLDERS[language]))
end

---@param folder string
---@param library string
local function compile(folder, library)
  local command = vim.split(vim.env.CC or 'cc', '%s+', { trimempty = true })
  if vim.fn.executable(command[1] or '') == 0 then
    error(('no C compiler (%s); install one, or set $CC'):format(command[1] or '$CC'), 0)
  end
  vim.fn.mkdir(vim.fs.dirname(library), 'p')
  -- Another Neovim may be loading or building the same library.
  local partial = ('%s.%d'):format(library, vim.uv.os_getpid())
  vim.list_extend(command, { '-shared', '-fPIC', '-O1', '-I', folder, folder .. '/parser.c' })
  local result = vim.system(vim.list_extend(command, { '-o', partial })):wait(BUILD_TIMEOUT_MS)
  if result.code ~= 0 then
    os.remove(partial)
    error(('%s failed: %s'):format(command[1], vim.trim(result.stderr or '')), 0)
  end
  assert(os.rename(partial, library))
end

---@param language string
local function add(language)
  if vim.treesitter.language.add(language) then
    return
  end
  local folder = source_folder(language)
  local source = io.open(folder .. '/parser.c', 'rb')
  if not source then
    error(('neither parser/%s.so nor %s/parser.c exists'):format(language, folder), 0)
  end
  local digest = vim.fn.sha256(source:read('*a')):sub(1, 16)
  source:close()
  local library = ('%s/toy/%s-%s.so'):format(vim.fn.stdpath('cache'), language, digest)
  if not vim.uv.fs_stat(library) then
    compile(folder, library)
  end
  assert(vim.treesitter.language.add(language, { path = library }))
end

---@param language string
---@return string? failure
function M.load(language)
  if not failures[language] then
    local ok, failure = pcall(add, language)
    failures[language] = not ok and tostring(failure) or nil
  end
  return failures[language]
end

---Highlights a buffer, or says once why it cannot.
---@param buffer integer
---@param language string
---@return boolean
function M.highlight(buffer, language)
  local failure = M.load(language)
  if failure then
    vim.notify_once('toy: no tree-sitter highlighting: ' .. failure, vim.log.levels.WARN)
    return false
  end
  vim.treesitter.start(buffer, language)
  return true
end

---Makes ours the parser of the `mlir` file type, unless the user has another.
---@return string? language nil when the other one stays
function M.claim_mlir()
  local language = vim.treesitter.language.get_lang('mlir') or 'mlir'
  local installed = vim.api.nvim_get_runtime_file(('parser/%s.*'):format(language), false)
  if language ~= 'toy_mlir' and #installed > 0 then
    return nil
  end
  vim.treesitter.language.register('toy_mlir', 'mlir')
  return 'toy_mlir'
end

return M
