-- :Toy pipeline and :Toy tool, with their questions and completion.
local completion = require('toy.completion')
local explorer = require('toy.explorer')
local passes = require('toy.explorer.passes')

local M = {}

local ANOTHER = { name = 'Another program', path = 'by its name or path' }

---The buffer that the open prompt is about.
local asked_about = 0

---@param source integer
---@param text string
local function use_pipeline(source, text)
  -- Spaces may stand for commas, except in MLIR's nested form and between flags.
  local names = vim.split(text, '[,%s]+', { trimempty = true })
  local own = (text:find('[({]') or text:find('^%s*%-')) and text or table.concat(names, ',')
  explorer.set_pipeline(source, own ~= '' and own ~= 'standard' and vim.trim(own) or nil)
end

---Asks for passes, and completes them.
---@param source integer
---@param prompt string
---@param default string?
---@param on_answer fun(answer: string) unless the question is dismissed
function M.ask(source, prompt, default, on_answer)
  asked_about = source
  local question = {
    prompt = prompt,
    default = default,
    completion = "customlist,v:lua.require'toy.explorer.choose'.complete_answer",
  }
  vim.ui.input(question, function(answer)
    if answer then
      on_answer(answer)
    end
  end)
end

---@param source integer
---@param default string?
local function ask_for_pipeline(source, default)
  M.ask(source, 'Passes (empty for the standard ones): ', default, function(answer)
    use_pipeline(source, answer)
  end)
end

---@param source integer
---@param text string? asks when nil
function M.pipeline(source, text)
  if text then
    use_pipeline(source, text)
  else
    ask_for_pipeline(source, explorer.pipeline(source))
  end
end

---The catalogue comes first, so that the server's question about the tool is not put mid-word.
---@param source integer
---@param tool string
local function ask_for_passes(source, tool)
  explorer.with_part(source, passes.tool_flag(tool), function(flags)
    passes.fetch(source, flags, function(failure)
      if failure then
        vim.notify('toy: ' .. failure, vim.log.levels.WARN)
      else
        ask_for_pipeline(source, flags .. ' ')
      end
    end)
  end)
end

---@param source integer
local function ask_for_tool(source)
  local tools = vim.list_extend(completion.tools(source), { ANOTHER })
  local question = {
    prompt = 'Tool:',
    format_item = function(tool)
      return ('%s (%s)'):format(tool.name, tool.path)
    end,
  }
  vim.ui.select(tools, question, function(tool)
    if tool == ANOTHER then
      vim.ui.input({ prompt = 'Tool: ', completion = 'file' }, function(typed)
        if typed and vim.trim(typed) ~= '' then
          ask_for_passes(source, vim.trim(typed))
        end
      end)
    elseif tool then
      -- By its name it is sought afresh, and the server asks before it starts a project's own.
      ask_for_passes(source, passes.find(tools, tool.name) == tool and tool.name or tool.path)
    end
  end)
end

---@param source integer
---@param _ string?
---@param words string[] the tool and its flags; it asks for what is missing
function M.tool(source, _, words)
  if not words[1] then
    ask_for_tool(source)
  elseif not words[2] then
    ask_for_passes(source, words[1])
  else
    explorer.with_part(source, passes.tool_flag(words[1]), function(flags)
      use_pipeline(source, flags .. ' ' .. table.concat(words, ' ', 2))
    end)
  end
end

---@param source integer
---@param lead string the word being completed
---@param text string all arguments up to the cursor
---@return string[]
function M.complete_pipeline(source, lead, text)
  local candidates = completion.pipeline(source, text, lead)
  return text:find('^%a*$') and vim.list_extend({ 'standard' }, candidates) or candidates
end

---@param source integer
---@param lead string
---@param text string
---@return string[]
function M.complete_tool(source, lead, text)
  local tool, flags = text:match('^(.-[^\\])(%s.*)')
  if tool then
    return completion.pipeline(source, passes.tool_flag((tool:gsub('\\ ', ' '))) .. flags, lead)
  elseif lead:find('/') then
    return vim.fn.getcompletion(lead, 'file')
  end
  return vim.tbl_map(function(each)
    return each.name
  end, completion.tools(source))
end

---@param answer string so far, at the prompt
---@return string[]
function M.complete_answer(answer)
  return vim.tbl_filter(function(candidate)
    return vim.startswith(candidate, answer)
  end, M.complete_pipeline(asked_about, answer, answer))
end

return M
