-- Completes tools, passes and their options on the command line, and says what the last one is for.
local passes = require('toy.explorer.passes')
local server = require('toy.server')

local M = {}

local GROUP = 'toy.completion'
local NOTE_WIDTH = 50
local ABOVE_THE_MENU = 251

---@type integer?
local note_window

---The end of a pipeline's text, taken apart.
---@param catalog toy.Catalog
---@param text string
---@return string stem all but the last word
---@return toy.CatalogEntry[] entries that may follow the stem
---@return string suffix that follows one of them
local function context(catalog, text)
  local stem = text:gsub('[%w_][%w_-]*$', '')
  local flags = ' ' .. stem
  local name = stem:match('([%w_-]+){$')
    or stem:match('([%w_-]+){[^{}]*%s$')
    or flags:match([=[%s%-%-?([%w_-]+)=['"]?$]=])
    or flags:match([=[%s%-%-?([%w_-]+)=['"][^'"]*%s$]=])
  local pass = passes.find(catalog.passes, name)
  if pass then
    return stem, pass.options or {}, '='
  end
  local is_value = stem:find('{[^{}]*$') or (stem:find('[=/.}]$') and not stem:find('pipeline=$'))
  return stem, is_value and {} or catalog.passes, ''
end

local function close_note()
  if note_window and vim.api.nvim_win_is_valid(note_window) then
    vim.api.nvim_win_close(note_window, true)
  end
  note_window = nil
end

---@param entry toy.CatalogEntry
local function show_note(entry)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.bo[buffer].bufhidden = 'wipe'
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split(entry.summary, '\n'))
  note_window = vim.api.nvim_open_win(buffer, false, {
    relative = 'editor',
    anchor = 'SE',
    row = vim.o.lines - vim.o.cmdheight - 1,
    col = vim.o.columns,
    width = math.min(NOTE_WIDTH, math.floor(vim.o.columns / 2)),
    height = 1,
    style = 'minimal',
    border = 'rounded',
    title = entry.name,
    focusable = false,
    zindex = ABOVE_THE_MENU,
  })
  vim.wo[note_window].wrap, vim.wo[note_window].linebreak = true, true
  vim.api.nvim_win_set_height(note_window, vim.api.nvim_win_text_height(note_window, {}).all)
end

---The command line's menu has no room for descriptions, so they go in a window beside it.
---@param catalog toy.Catalog
local function describe_while_typing(catalog)
  local group = vim.api.nvim_create_augroup(GROUP, { clear = true })
  local function update()
    local text = vim.fn.getcmdline():sub(1, vim.fn.getcmdpos() - 1):gsub('=$', '')
    local stem, entries = context(catalog, text)
    local entry = passes.find(entries, text:sub(#stem + 1))
    close_note()
    if entry then
      show_note(entry)
    end
    vim.cmd.redraw()
  end
  vim.api.nvim_create_autocmd('CmdlineChanged', {
    group = group,
    callback = vim.schedule_wrap(update),
  })
  vim.api.nvim_create_autocmd('CmdlineLeave', {
    group = group,
    callback = function()
      vim.api.nvim_clear_autocmds({ group = group })
      vim.schedule(close_note)
    end,
  })
end

---@param source integer
---@param text string a pipeline up to the cursor
---@param lead string its end, which a candidate replaces
---@return string[] sorted
function M.pipeline(source, text, lead)
  local catalog = server.await(function(on_reply)
    return passes.fetch(source, text, on_reply)
  end) or passes.NONE
  if vim.fn.getcmdtype() ~= '' then
    describe_while_typing(catalog)
  end
  local stem, entries, suffix = context(catalog, text)
  local is_new_flag = suffix == '' and text:find('^%s*%-') and text:find('%s%-?$')
  stem = is_new_flag and stem:gsub('%-$', '') .. '--' or stem
  local candidates = vim.tbl_map(function(entry)
    return (stem .. entry.name .. suffix):sub(#text - #lead + 1)
  end, entries)
  table.sort(candidates)
  return candidates
end

---@param source integer
---@return { name: string, path: string }[]
function M.tools(source)
  return server.await(function(on_reply)
    return server.request(source, 'toy/tools', { textDocument = server.document(source) }, on_reply)
  end) or {}
end

return M
