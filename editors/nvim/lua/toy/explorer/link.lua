-- Lights up the lines of a stage and the piece of source that they came from.
local M = {}

local namespace = vim.api.nvim_create_namespace('toy.link')
local touched_namespace = vim.api.nvim_create_namespace('toy.touched')

---@class toy.Origin
---@field line integer in the stage, from 0
---@field range lsp.Range in the source

---@class toy.Link
---@field source integer buffer
---@field stage integer buffer
---@field origins toy.Origin[]
---@field tick integer the source's changedtick for which the origins hold

---@type toy.Link?
local link

---The piece of source that was lit last, to find the same place in another stage.
---@type lsp.Range?
local focus

---The source line of each stage line, both from 1.
---@type table<integer, integer>
local source_lines = {}

---@type table<integer, true>
local lit_lines = {}

---@param a lsp.Position
---@param b lsp.Position
---@return boolean
local function is_before(a, b)
  return a.line < b.line or (a.line == b.line and a.character < b.character)
end

---@param inner lsp.Range
---@param outer lsp.Range
---@return boolean
local function is_within(inner, outer)
  return not is_before(inner.start, outer.start) and not is_before(outer['end'], inner['end'])
end

---@param origins toy.Origin[]
---@param range lsp.Range
---@return toy.Origin[]
local function origins_of(origins, range)
  return vim.tbl_filter(function(origin)
    return is_within(origin.range, range) and is_within(range, origin.range)
  end, origins)
end

---The innermost origins around a position; failing that, those that start on its line.
---@param origins toy.Origin[]
---@param position lsp.Position
---@return toy.Origin[]
local function origins_at(origins, position)
  local innermost, on_line = nil, {}
  for _, origin in ipairs(origins) do
    local range = origin.range
    local is_around = not is_before(position, range.start) and is_before(position, range['end'])
    if is_around and (not innermost or is_within(range, innermost)) then
      innermost = range
    end
    if range.start.line == position.line then
      table.insert(on_line, origin)
    end
  end
  if innermost and (innermost.start.line == position.line or #on_line == 0) then
    return origins_of(origins, innermost)
  end
  return on_line
end

---@param buffer integer
---@param position lsp.Position
---@return integer row from 0
---@return integer column in bytes
local function to_bytes(buffer, position)
  local line = vim.api.nvim_buf_get_lines(buffer, position.line, position.line + 1, false)[1] or ''
  return position.line, vim.str_byteindex(line, 'utf-16', position.character, false)
end

---@param buffer integer
---@param window integer
---@return lsp.Position
local function cursor_position(buffer, window)
  local row, column = unpack(vim.api.nvim_win_get_cursor(window))
  local line = vim.api.nvim_buf_get_lines(buffer, row - 1, row, false)[1]
  return { line = row - 1, character = vim.str_utfindex(line, 'utf-16', column, false) }
end

---@param rows integer[] in order
---@param height integer
---@return integer first index of the longest run of `rows` that fits in the height
---@return integer last
local function densest(rows, height)
  local best_first, best_last, first = 1, 1, 1
  for last, row in ipairs(rows) do
    while row - rows[first] >= height do
      first = first + 1
    end
    if last - first > best_last - best_first then
      best_first, best_last = first, last
    end
  end
  return best_first, best_last
end

---@param window integer
---@param row integer from 0
---@return boolean
local function is_in_sight(window, row)
  return vim.fn.line('w0', window) <= row + 1 and row + 1 <= vim.fn.line('w$', window)
end

---Scrolls a buffer's window to where most of some rows are: to a loop, not to its allocation.
---@param buffer integer
---@param rows integer[] from 0, in order
local function reveal(buffer, rows)
  local window = vim.fn.bufwinid(buffer)
  if window == -1 or #rows == 0 then
    return
  end
  local height = math.max(vim.fn.winheight(window), 1)
  local first, last = densest(rows, height)
  vim.api.nvim_win_call(window, function()
    local top = vim.fn.line('w0')
    if not (is_in_sight(window, rows[first]) and is_in_sight(window, rows[last])) then
      top = math.max(math.ceil((rows[first] + rows[last] - height) / 2) + 1, 1)
      top = math.max(math.min(top, vim.fn.line('$') - height + 1), rows[last] + 2 - height, 1)
    end
    vim.fn.winrestview({ topline = top, lnum = rows[first] + 1, col = 0, leftcol = 0 })
  end)
end

local function clear()
  lit_lines = {}
  for _, buffer in ipairs(link and { link.source, link.stage } or {}) do
    if vim.api.nvim_buf_is_loaded(buffer) then
      vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
    end
  end
end

---@return toy.Link?
local function fresh_link()
  local is_fresh = link
    and vim.api.nvim_buf_is_loaded(link.source)
    and vim.api.nvim_buf_is_loaded(link.stage)
    and vim.api.nvim_buf_get_changedtick(link.source) == link.tick
  return is_fresh and link or nil
end

---@param source integer
---@param owner integer namespace
---@param range lsp.Range
---@param group string
local function mark_source(source, owner, range, group)
  local row, column = to_bytes(source, range.start)
  local end_row, end_col = to_bytes(source, range['end'])
  local piece = { end_row = end_row, end_col = end_col, hl_group = group, strict = false }
  vim.api.nvim_buf_set_extmark(source, owner, row, column, piece)
end

---@param current toy.Link
---@param origins toy.Origin[]
---@return integer[] rows that were lit in the stage
local function light(current, origins)
  clear()
  local rows, previous = {}, nil
  for _, origin in ipairs(origins) do
    table.insert(rows, origin.line)
    lit_lines[origin.line + 1] = true
    local whole_line = { end_row = origin.line + 1, hl_group = 'ToyLinked', hl_eol = true }
    vim.api.nvim_buf_set_extmark(current.stage, namespace, origin.line, 0, whole_line)
    if not vim.deep_equal(origin.range, previous) then
      previous = origin.range
      mark_source(current.source, namespace, origin.range, 'ToyLinked')
    end
  end
  return rows
end

---@param current toy.Link
---@return lsp.Range? range that the line under the cursor came from
local function range_under_cursor(current)
  local line = vim.fn.line('.') - 1
  local origin = vim.iter(current.origins):find(function(candidate)
    return candidate.line == line
  end)
  return origin and origin.range
end

---Follows the cursor of the current window.
---@param scrolls boolean whether the other side may scroll to what is lit
function M.follow_cursor(scrolls)
  local current = fresh_link()
  local buffer = vim.api.nvim_get_current_buf()
  if not current then
    clear()
  elseif buffer == current.source then
    local origins = origins_at(current.origins, cursor_position(buffer, 0))
    focus = origins[1] and origins[1].range
    local rows = light(current, origins)
    reveal(current.stage, scrolls and rows or {})
  elseif buffer == current.stage then
    focus = range_under_cursor(current)
    light(current, focus and origins_of(current.origins, focus) or {})
    local window = vim.fn.bufwinid(current.source)
    if scrolls and focus and window ~= -1 and not is_in_sight(window, focus.start.line) then
      reveal(current.source, { focus.start.line })
    end
  end
end

---Puts a newly shown stage's cursor on what came from the piece of source that was lit last.
function M.restore_focus()
  local current = fresh_link()
  if not current then
    return
  end
  local source_window = vim.fn.bufwinid(current.source)
  local position = focus and focus.start
  if source_window ~= -1 and (not focus or source_window == vim.api.nvim_get_current_win()) then
    position = cursor_position(current.source, source_window)
  end
  local origins = focus and origins_of(current.origins, focus) or {}
  if #origins == 0 and position then
    origins = origins_at(current.origins, position)
  end
  local rows = light(current, origins)
  if #rows == 0 and current.origins[1] then
    rows = { current.origins[1].line } -- LLVM IR starts with helpers that come from no source
  end
  reveal(current.stage, rows)
end

---Marks what a step touched, or what a refusal is about, until the next stage or step is shown.
---@param range lsp.Range
---@param scrolls boolean whether the source may scroll to it
function M.touch(range, scrolls)
  local current = fresh_link()
  if not current then
    return
  end
  mark_source(current.source, touched_namespace, range, 'ToyTouched')
  local window = vim.fn.bufwinid(current.source)
  if scrolls and window ~= -1 and not is_in_sight(window, range.start.line) then
    reveal(current.source, { range.start.line })
  end
end

---@param range lsp.Range? nil for the source of the stage's line under the cursor
function M.jump_to_source(range)
  local current = fresh_link()
  range = range or current and range_under_cursor(current)
  local window = current and vim.fn.bufwinid(current.source) or -1
  if current and range and window ~= -1 then
    local row, column = to_bytes(current.source, range.start)
    vim.api.nvim_set_current_win(window)
    vim.api.nvim_win_set_cursor(window, { row + 1, column })
  end
end

---@param new toy.Link?
function M.set(new)
  clear()
  if link and vim.api.nvim_buf_is_loaded(link.source) then
    vim.api.nvim_buf_clear_namespace(link.source, touched_namespace, 0, -1)
  end
  if not (new and link and new.source == link.source and new.tick == link.tick) then
    focus = nil
  end
  link = new
  source_lines = {}
  for _, origin in ipairs(new and new.origins or {}) do
    source_lines[origin.line + 1] = origin.range.start.line + 1
  end
end

---@param line integer of the stage, from 1
---@return integer? source_line that it came from
---@return boolean is_lit
function M.describe(line)
  return source_lines[line], lit_lines[line] == true
end

return M
