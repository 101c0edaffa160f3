-- The :Toy command.
local choose = require('toy.explorer.choose')
local config = require('toy.config')
local experiment = require('toy.explorer.experiment')
local explorer = require('toy.explorer')
local graph = require('toy.explorer.graph')
local log = require('toy.log')
local run = require('toy.run')
local server = require('toy.server')

local M = {}

---@class toy.Subcommand
---@field run fun(source: integer, argument: string?, words: string[])
---@field complete? fun(source: integer, lead: string, text: string): string[]
---@field takes_argument? boolean as any does that has `complete`
---@field needs_no_source? boolean
---@field needs_text? boolean so that a saved log will not do

---@param source integer
---@return string[]
local function stage_labels(source)
  return vim.tbl_map(function(stage)
    return stage.label
  end, explorer.fetch_stages(source))
end

---@param _ integer
---@param path string?
local function open_log(_, path)
  local found = path and vim.uv.fs_realpath(vim.fs.normalize(path, { expand_env = false }))
  if found then
    explorer.show_passes(log.open(found))
  else
    local problem = path and 'there is no ' .. path or ':Toy log needs a file or a folder'
    vim.notify('toy: ' .. problem, vim.log.levels.WARN)
  end
end

local function toggle_optimization()
  config.set_optimize(not config.get().optimize)
  server.send_settings()
  explorer.refresh()
  vim.notify('toy: optimization is ' .. (config.get().optimize and 'on' or 'off'))
end

local function close()
  run.close()
  graph.close()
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
  steps = { run = explorer.toggle_steps, takes_argument = true },
  rule = { run = explorer.go_to_rule },
  graph = { run = graph.show },
  edit = { run = experiment.edit },
  options = { run = experiment.change_options, needs_text = true },
  unchanged = { run = explorer.toggle_unchanged },
  pipeline = { run = choose.pipeline, complete = choose.complete_pipeline, needs_text = true },
  tool = { run = choose.tool, complete = choose.complete_tool, needs_text = true },
  bisect = { run = explorer.bisect, needs_text = true },
  log = { run = open_log, takes_argument = true, needs_no_source = true },
  optimize = { run = toggle_optimization, needs_no_source = true },
  close = { run = close, needs_no_source = true },
  run = {
    run = experiment.run,
    complete = function()
      return { 'checked', 'explored' }
    end,
    needs_text = true,
  },
  profile = { run = experiment.profile, needs_text = true },
  test = { run = run.test, takes_argument = true, needs_text = true },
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
  elseif words[2] and not (subcommand.complete or subcommand.takes_argument) then
    return (':Toy %s takes no argument'):format(words[1])
  elseif not subcommand.needs_no_source and not source then
    return (':Toy %s needs a Toy or MLIR buffer'):format(words[1])
  elseif subcommand.needs_text and source and log.path(source) then
    return (':Toy %s does not apply to a saved log'):format(words[1])
  elseif not subcommand.needs_no_source and not server.find() then
    return server.missing_message()
  end
  subcommand.run(source or 0, words[2] and table.concat(words, ' ', 2), vim.list_slice(words, 2))
  return nil
end

---@param words string[]
function M.execute(words)
  local refusal = dispatch(words)
  if refusal then
    vim.notify('toy: ' .. refusal, vim.log.levels.WARN)
  end
end

---@param lead string the word being completed
---@param line string the command line up to the cursor
---@return string[]
function M.complete(lead, line)
  local name, text = line:match('Toy?%s+(%S+)%s+(.*)')
  local subcommand, source = SUBCOMMANDS[name], find_source()
  if name == 'log' then
    return vim.tbl_map(function(path)
      return vim.fn.escape(path, ' \\')
    end, vim.fn.getcompletion(lead, 'file'))
  end
  local candidates = name and {} or subcommand_names()
  if subcommand and subcommand.complete and source then
    candidates = subcommand.complete(source, lead, text)
  end
  return vim.tbl_filter(function(candidate)
    return vim.startswith(candidate, lead)
  end, candidates)
end

return M
