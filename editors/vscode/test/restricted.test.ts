// Hard surroundings: a workspace that is not trusted, a missing server, and LLVM's extension.

import assert from 'node:assert/strict';
import { editorSuite, shows } from './suite';
import { textOf } from './workbench';

const LLVM_STAND_IN = {
  publisher: 'llvm-vs-code-extensions',
  name: 'vscode-mlir',
  version: '1.0.0',
  engines: { vscode: '^1.90.0' },
  contributes: { languages: [{ id: 'mlir', extensions: ['.mlir'] }] },
};

const scenario = editorSuite({
  isRestricted: true,
  settings: { 'toy.server.path': '/no/such/toy-lsp' },
  files: {
    'one.toy': 'def main() {\n  var a = [1, 2];\n  print(a);\n}\n',
    'two.toy': 'def main() {}\n',
    'three.mlir': 'func.func @main() -> f32 {\n  return %missing : f32\n}\n',
    '../extensions/llvm/package.json': JSON.stringify(LLVM_STAND_IN),
    // If this were obeyed, no server would ever start.
    '.vscode/settings.json': '{ "toy.server.path": "/chosen/by/the/workspace" }',
  },
});

scenario('a missing server gives one message that says how to get it', async (code) => {
  await code.open('two.toy');
  await shows(code.notifications, /toy\.server\.path.*\.\/dev install/);
  await code.command('Notifications: Clear All Notifications');
  await code.open('one.toy');
  await code.command('Toy: Show Passes');
  await shows(code.stage.lines, /toy-lsp is not running/);
  assert.equal(await textOf(code.notifications), '');
});

scenario("the user's setting chooses the server, and the workspace's does not", async (code) => {
  await code.open('one.toy');
  await shows(code.page.locator('.statusbar'), /Restricted Mode/);
  code.server.configure({ 'toy.server.path': '' });
  await shows(code.source.lines, /var a ?<2>/);
});

scenario('nothing is run', async (code) => {
  await code.open('one.toy');
  await code.source.button('Run').click();
  await shows(code.notifications, /only in a trusted workspace/);
});

scenario("beside LLVM's extension, .mlir is served only when asked for", async (code) => {
  await code.open('one.toy');
  await code.source.button('Show Passes').waitFor();
  await code.open('three.mlir');
  await code.source.button('Show Passes').waitFor({ state: 'detached' });
  await code.command('Toy: Show Passes');
  await shows(code.notifications, /toy\.mlir\.support/);
  await shows(code.problems, /^\s*0\s+0/);
  code.server.configure({ 'toy.mlir.support': 'on' });
  await shows(code.problems, /^\s*1\s+0/);
});
