-- The :Toy command.
local config = require('toy.config')
local explorer = require('toy.explorer')
local passes = require('toy.explorer.passes')
local run = require('toy.run')
local server = require('toy.server')

local M = {}

---@class toy.Subcommand
---@field run fun(source: integer, argument: string?)
---@field complete? fun(source: integer, lead: string): string[] only if it takes an argument
---@field needs_no_source? boolean

---@param source integer
---@return string[]
local function stage_labels(source)
  return vim.tbl_map(function(stage)
    return stage.label
  end, explorer.fetch_stages(source))
end

---@param source integer
---@param lead string
---@return string[]
local function pipelines(source, lead)
  local earlier = lead:match('.*,') or ''
  local candidates = earlier == '' and { 'standard' } or {}
  for _, name in ipairs(passes.names(source)) do
    table.insert(candidates, earlier .. name)
  end
  return candidates
end

---@param source integer
---@param text string? asks when nil
local function set_pipeline(source, text)
  if text then
    -- Spaces may stand for commas, except in MLIR's nested form and between flags.
    local names = vim.split(text, '[,%s]+', { trimempty = true })
    local own = (text:find('[({]') or text:find('^%s*%-')) and text or table.concat(names, ',')
    explorer.set_pipeline(source, own ~= '' and own ~= 'standard' and own or nil)
    return
  end
  local question = {
    prompt = 'Passes (empty for the standard ones): ',
    default = explorer.pipeline(source),
    completion = "customlist,v:lua.require'toy.command'.complete_pipeline",
  }
  vim.ui.input(question, function(answer)
    if answer then
      set_pipeline(source, answer)
    end
  end)
end

local function toggle_optimization()
  config.set_optimize(not config.get().optimize)
  server.send_settings()
  explorer.refresh()
  vim.notify('toy: optimization is ' .. (config.get().optimize and 'on' or 'off'))
end

local function close()
  run.close()
  explorer.close()
end

---@type table<string, toy.Subcommand>
local SUBCOMMANDS = {
  passes = { run = explorer.show_passes },
  stage = { run = explorer.show_stage, complete = stage_labels },
  diff = { run = explorer.toggle_diff, complete = stage_labels },
  next = {
    run = function(source)
      explorer.step(source, 1)
    end,
  },
  previous = {
    run = function(source)
      explorer.step(source, -1)
    end,
  },
  unchanged = { run = explorer.toggle_unchanged },
  pipeline = { run = set_pipeline, complete = pipelines },
  optimize = { run = toggle_optimization, needs_no_source = true },
  close = { run = close, needs_no_source = true },
  run = { run = run.start },
  stop = { run = run.stop, needs_no_source = true },
  restart = { run = server.restart, needs_no_source = true },
}

---@return string[]
local function subcommand_names()
  local names = vim.tbl_keys(SUBCOMMANDS)
  table.sort(names)
  return names
end

---The current buffer if it is Toy or MLIR, or else the one that our windows are about.
---@return integer?
local function find_source()
  local is_served = vim.bo.filetype == 'toy' or (vim.bo.filetype == 'mlir' and config.get().mlir)
  if is_served and vim.bo.buftype == '' then
    return vim.api.nvim_get_current_buf()
  end
  local source = run.is_current() and run.source or explorer.source()
  return source and vim.api.nvim_buf_is_loaded(source) and source or nil
end

---@param words string[]
---@return string? refusal
local function dispatch(words)
  local subcommand, source = SUBCOMMANDS[words[1]], find_source()
  if not subcommand then
    return ('no subcommand "%s"; try %s'):format(words[1], table.concat(subcommand_names(), ' '))
  elseif words[2] and not subcommand.complete then
    return (':Toy %s takes no argument'):format(words[1])
  elseif not subcommand.needs_no_source and not source then
    return (':Toy %s needs a Toy or MLIR buffer'):format(words[1])
  elseif not subcommand.needs_no_source and not server.find() then
    return server.missing_message()
  end
  subcommand.run(source or 0, words[2] and table.concat(words, ' ', 2))
  return nil
end

---@param words string[]
function M.execute(words)
  local refusal = dispatch(words)
  if refusal then
    vim.notify('toy: ' .. refusal, vim.log.levels.WARN)
  end
end

---@param lead string the answer so far, at the prompt of :Toy pipeline
---@return string[]
function M.complete_pipeline(lead)
  return M.complete(lead, 'Toy pipeline ')
end

---@param lead string the word being completed
---@param line string the command line up to the cursor
---@return string[]
function M.complete(lead, line)
  local name = line:match('Toy?%s+(%S+)%s')
  local subcommand, source = SUBCOMMANDS[name], find_source()
  local candidates = name and {} or subcommand_names()
  if subcommand and subcommand.complete and source then
    candidates = subcommand.complete(source, lead)
  end
  return vim.tbl_filter(function(candidate)
    return vim.startswith(candidate, lead)
  end, candidates)
end

return M
