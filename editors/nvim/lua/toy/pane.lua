-- A read-only buffer of ours, and the window that shows it.
local compare = require('toy.compare')

-- Past this, comparing holds up the editor, and the cursor keeps only its line number.
local MAX_COMPARED_LINES = 5000

---@class toy.Pane
---@field name string
---@field keys table<string, string> each key's command
---@field buffer integer?
local Pane = {}
Pane.__index = Pane

---@param name string
---@param keys table<string, string>
---@return toy.Pane
function Pane.new(name, keys)
  return setmetatable({ name = name, keys = keys }, Pane)
end

---@return integer?
function Pane:window()
  return self.buffer and vim.fn.win_findbuf(self.buffer)[1]
end

---@return boolean
function Pane:is_in_sight()
  return self.buffer ~= nil and vim.fn.bufwinid(self.buffer) ~= -1
end

---@param placement vim.api.keyset.win_config
---@return integer window
function Pane:open(placement)
  local window = self:window()
  if window then
    return window
  end
  local buffer = vim.api.nvim_create_buf(false, true)
  self.buffer = buffer
  vim.api.nvim_buf_set_name(buffer, 'toy://' .. self.name)
  vim.bo[buffer].bufhidden = 'wipe'
  vim.bo[buffer].modifiable = false
  vim.bo[buffer].undolevels = -1
  for key, command in pairs(self.keys) do
    self:map(key, ('<Cmd>%s<CR>'):format(command), command)
  end
  window = vim.api.nvim_open_win(buffer, false, placement)
  local options = vim.wo[window][0]
  options.wrap, options.spell, options.list = false, false, false
  options.number, options.relativenumber, options.signcolumn = false, false, 'no'
  options.foldlevel, options.statuscolumn, options.colorcolumn = 99, '', ''
  options.fillchars = 'eob: '
  return window
end

---@param key string
---@param action string|function
---@param description string
function Pane:map(key, action, description)
  vim.keymap.set('n', key, action, { buffer = self.buffer, nowait = true, desc = description })
end

function Pane:close()
  if self.buffer and vim.api.nvim_buf_is_valid(self.buffer) then
    vim.api.nvim_buf_delete(self.buffer, { force = true })
  end
  self.buffer = nil
end

---Replaces only the lines that differ, so that the cursor and the scroll stay with their text.
---@param lines string[]
function Pane:set_lines(lines)
  vim.bo[self.buffer].modifiable = true
  if #lines + vim.api.nvim_buf_line_count(self.buffer) > MAX_COMPARED_LINES then
    vim.api.nvim_buf_set_lines(self.buffer, 0, -1, false, lines)
  else
    local hunks = compare.lists(vim.api.nvim_buf_get_lines(self.buffer, 0, -1, false), lines)
    for hunk in vim.iter(hunks):rev() do
      local new = vim.list_slice(lines, hunk.new, hunk.new + hunk.added - 1)
      vim.api.nvim_buf_set_lines(self.buffer, hunk.old - 1, hunk.old - 1 + hunk.removed, false, new)
    end
  end
  vim.bo[self.buffer].modifiable = false
end

---@param title string
---@param remark string? follows the title
---@param group string? the remark's highlight
function Pane:set_title(title, remark, group)
  local bar = ' ' .. title:gsub('%%', '%%%%')
  if remark then
    local text = remark:match('[^\n]*'):gsub('%%', '%%%%')
    bar = ('%s  %%#%s#%s%%<'):format(bar, group or 'ToyRemark', text)
  end
  vim.wo[self:window()][0].winbar = bar
end

---@param title string
---@param problem string?
function Pane:set_problem(title, problem)
  self:set_title(title, problem, 'ToyStageFailed')
end

---@param text string
---@return string[]
function Pane.split(text)
  return vim.split((text:gsub('\n$', '')), '\n', { plain = true })
end

return Pane
