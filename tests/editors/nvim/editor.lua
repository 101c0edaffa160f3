-- Drives a second Neovim as a user would: types keys, and reads its screen.
local PATIENCE_MS = 20000

local Editor = {}
Editor.__index = Editor

function Editor.start()
  local plugin = vim.env.ROOT .. '/editors/nvim'
  local channel = vim.fn.jobstart({
    vim.v.progpath, '--clean', '--embed', '--headless', '-n',
    '--cmd', ('lua vim.opt.runtimepath:prepend(%q)'):format(plugin),
    '--cmd', 'set columns=200 lines=60 nomore',
  }, { rpc = true })
  return setmetatable({ channel = channel }, Editor)
end

function Editor:lua(code, ...)
  return vim.rpcrequest(self.channel, 'nvim_exec_lua', code, { ... })
end

function Editor:eval(expression)
  return vim.rpcrequest(self.channel, 'nvim_eval', expression)
end

function Editor:keys(keys)
  vim.rpcrequest(self.channel, 'nvim_input', keys)
  self:eval('0') -- answered once the keys are used up
end

function Editor:command(line)
  self:keys(':' .. line:gsub('<', '<lt>') .. '<CR>')
end

function Editor:open(name, text)
  vim.fn.writefile(vim.split((text:gsub('\n$', '')), '\n'), name)
  self:command('edit ' .. vim.fn.fnameescape(name))
end

-- Opens a file and waits for the server.
function Editor:serve(name, text)
  self:open(name, text)
  self:await('the server', function()
    return self:lua('return #vim.lsp.get_clients({ bufnr = 0 })') > 0
  end)
end

-- Puts the cursor at the first `text` of the current window.
function Editor:go_to(text)
  self:keys('G$/\\V' .. text:gsub('<', '<lt>') .. '<CR>')
  self:command('nohlsearch')
end

function Editor:screen()
  return self:lua([[
    vim.cmd.redraw()
    local rows = {}
    for row = 1, vim.o.lines do
      local cells = {}
      for column = 1, vim.o.columns do
        cells[column] = vim.fn.screenstring(row, column)
      end
      rows[row] = table.concat(cells):gsub(' +$', '')
    end
    return table.concat(rows, '\n')
  ]])
end

-- The text of the current buffer, or of the one with that name.
function Editor:text(name)
  return table.concat(self:eval(('getbufline("%s", 1, "$")'):format(name or '%')), '\n')
end

function Editor:messages()
  return self:eval('execute("messages")')
end

function Editor:await(what, holds)
  local deadline = vim.uv.hrtime() + PATIENCE_MS * 1e6
  while not holds() do
    assert(vim.uv.hrtime() < deadline, 'gave up waiting for ' .. what)
    self:lua('vim.cmd.redraw()') -- some features ask the server only when a window is drawn
    vim.wait(20)
  end
end

function Editor:sees(text)
  self:await(text, function()
    return self:screen():find(text, 1, true)
  end)
end

function Editor:sees_no(text)
  self:await('the end of ' .. text, function()
    return not self:screen():find(text, 1, true)
  end)
end

function Editor:holds(text, name)
  self:await(text, function()
    return self:text(name):find(text, 1, true)
  end)
end

function Editor:reaches(line)
  self:await('the cursor on line ' .. line, function()
    return self:eval('line(".")') == line
  end)
end

function Editor:says(text)
  self:await('the message ' .. text, function()
    return self:messages():find(text, 1, true)
  end)
end

function Editor.equal(actual, expected)
  if not vim.deep_equal(actual, expected) then
    error(('expected %s, got %s'):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

-- Runs each case in an editor of its own. An error message in that editor fails the case too.
function Editor.run(cases)
  local has_failed = false
  for name, case in vim.spairs(cases) do
    local editor = Editor.start()
    local ok, failure = xpcall(function()
      case(editor)
      Editor.equal(editor:eval('v:errmsg'), '')
      assert(not editor:messages():find('stack traceback'), 'a Lua error')
    end, debug.traceback)
    io.stdout:write(ok and 'passed: ' or 'FAILED: ', name, '\n')
    if not ok then
      has_failed = true
      editor:keys('<C-\\><C-n>')
      io.stdout:write(failure, '\n', editor:screen(), '\n', editor:messages(), '\n')
    end
    local process = vim.fn.jobpid(editor.channel)
    vim.rpcnotify(editor.channel, 'nvim_command', 'qall!')
    if vim.fn.jobwait({ editor.channel }, PATIENCE_MS)[1] == -1 then
      has_failed = true
      io.stdout:write('FAILED to quit after: ', name, '\n')
      vim.uv.kill(process, 'sigkill') -- or bats would wait for it for ever
    end
  end
  os.exit(has_failed and 1 or 0)
end

return Editor
