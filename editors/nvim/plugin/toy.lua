if vim.g.loaded_toy then
  return
end
if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('toy: this plugin needs Neovim 0.11 or later', vim.log.levels.WARN)
  return
end
vim.g.loaded_toy = true

vim.filetype.add({ extension = { toy = 'toy' } })

vim.api.nvim_create_user_command('Toy', function(call)
  require('toy.command').execute(call.fargs)
end, {
  desc = 'Explore the passes of a Toy or MLIR buffer, or run it',
  nargs = '+',
  complete = function(lead, line, column)
    return require('toy.command').complete(lead, line:sub(1, column))
  end,
})

for group, target in pairs({
  ToyLinked = 'Visual',
  ToyLinkedNumber = 'Special',
  ToyTouched = 'Search',
  ToyAdded = 'DiffAdd',
  ToyRemoved = 'Removed',
  ToyRemark = 'Comment',
  ToyStageCurrent = 'Title',
  ToyStageUnchanged = 'Comment',
  ToyStageFailed = 'DiagnosticError',
  ToyStageWarning = 'DiagnosticWarn',
  -- The queries are shared with Helix, whose names for these differ from Neovim's.
  ['@constant.numeric.toy'] = '@number',
  ['@constant.numeric.toy_mlir'] = '@number',
  ['@variable.other.member.toy'] = '@variable.member',
}) do
  vim.api.nvim_set_hl(0, group, { link = target, default = true })
end
