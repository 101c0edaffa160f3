-- The steps of a pass: how they are paged, and how the keys go through them.
local M = {}

-- As many as the server gives at a time.
local PAGE_LENGTH = 500

---@class toy.Step
---@field step integer from 1
---@field rule string
---@field remark string
---@field range lsp.Range? the source that it touched
---@field home lsp.Location? where the rule is defined, if it is the user's

---@class toy.Refusal
---@field remark string
---@field range lsp.Range?

---@class toy.StepPage
---@field from integer
---@field steps toy.Step[]
---@field refusals toy.Refusal[]
---@field failure string? why it is empty

---@param step integer
---@return integer from the first step of the page that has this one
function M.page_of(step)
  return step - (step - 1) % PAGE_LENGTH
end

---@param page toy.StepPage?
---@param step integer?
---@return toy.Step?
function M.find(page, step)
  return page and step and page.steps[step - page.from + 1]
end

---@param stage toy.Stage
---@return string tally such as `3 steps, 1 refusal`; empty if there is nothing to unfold
function M.tally(stage)
  local parts = {}
  for _, noun in ipairs({ 'step', 'refusal' }) do
    local count = stage[noun .. 's'] or 0
    if count > 0 then
      table.insert(parts, ('%d %s%s'):format(count, noun, count == 1 and '' or 's'))
    end
  end
  return table.concat(parts, ', ')
end

---In the order of the list, where a stage stands above its steps.
---@param listed toy.Stage[]
---@param unfolded table<string, true>
---@param label string
---@param step integer?
---@param direction 1|-1
---@return toy.Stage? stage
---@return integer? step
function M.neighbor(listed, unfolded, label, step, direction)
  ---@param stage toy.Stage
  ---@return integer
  local function on_view(stage)
    return unfolded[stage.label] and stage.steps or 0
  end
  for position, stage in ipairs(listed) do
    if stage.label == label then
      local target, target_step = stage, (step or 0) + direction
      if target_step < 0 or target_step > on_view(stage) then
        target = listed[position + direction]
        if not target then
          return stage, step
        end
        target_step = direction < 0 and on_view(target) or 0
      end
      return target, target_step > 0 and target_step or nil
    end
  end
  return listed[#listed], nil -- from a stage that an error has cut off
end

return M
