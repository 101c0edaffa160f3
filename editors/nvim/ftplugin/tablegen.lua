-- The file type is not ours: this only adds the server, beside any other that the user has.
if vim.g.loaded_toy and require('toy.config').get().tablegen and vim.bo.buftype == '' then
  require('toy.server').attach(vim.api.nvim_get_current_buf())
end
