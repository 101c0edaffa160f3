// Hard surroundings: a workspace that is not trusted, a missing or wrong server, and LLVM's extension.

import assert from 'node:assert/strict';
import * as path from 'node:path';
import { findProgram, TOY_BIN } from './code-server';
import { editorSuite, lacks, shows } from './suite';
import { eventually, textOf } from './workbench';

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
  await code.openAlone('two.toy');
  await shows(code.notifications, /toy\.server\.path.*\.\/dev install/);
  await code.command('Notifications: Clear All Notifications');
  await code.openAlone('one.toy');
  await code.command('Toy: Show Passes');
  await shows(code.stage.lines, /toy-lsp is not running/);
  assert.equal(await textOf(code.notifications), '');
});

scenario("the user's setting chooses the server, and the workspace's does not", async (code) => {
  await code.openAlone('one.toy');
  await shows(code.statusBar, /Restricted Mode/);
  code.server.configure({ 'toy.server.path': '' });
  await shows(code.source.lines, /var a ?<2>/);
});

const WRONG_PROGRAMS = [
  ['the compiler', path.join(TOY_BIN, 'toyc'), /^[^\n]*names the compiler[^\n]*$/],
  ['a program that ends at once', findProgram('true'), /^[^\n]*did not answer[^\n]*$/],
  ['a program that never answers', findProgram('sort'), /^[^\n]*did not answer[^\n]*$/],
] as const;

for (const [what, program, message] of WRONG_PROGRAMS) {
  scenario(`${what} as the server gives one message, and needs no reload`, async (code) => {
    await code.open('one.toy');
    await code.command('Notifications: Clear All Notifications');
    await lacks(code.notifications, /./);
    code.server.configure({ 'toy.server.path': program });
    await shows(code.notifications, message);
    await code.source.button('Show Passes').click();
    await shows(code.stage.lines, /toy-lsp is not running/);
    code.server.configure({ 'toy.server.path': '' });
    await shows(code.stage.lines, /toy\.print/);
  });
}

scenario('nothing is run', async (code) => {
  await code.open('one.toy');
  await code.source.button('Run').click();
  await shows(code.notifications, /only in a trusted workspace/);
  await code.command('Notifications: Clear All Notifications');
  await lacks(code.notifications, /./);
  await code.command('Toy: Bisect: Find the Pass That Changes the Output');
  await shows(code.notifications, /only in a trusted workspace/);
});

scenario("beside LLVM's extension, .mlir is served only when asked for", async (code) => {
  await code.open('one.toy');
  await code.source.button('Show Passes').waitFor();
  await code.openAlone('three.mlir');
  await code.source.button('Show Passes').waitFor({ state: 'detached' });
  await code.command('Toy: Show Passes');
  await shows(code.notifications, /toy\.mlir\.support/);
  await shows(code.problems, /^\s*0\s+0/);
  code.server.configure({ 'toy.mlir.support': 'on' });
  await shows(code.problems, /^\s*1\s+0/);
});

scenario('"Set the Path" leads to the setting in a remote window', async (code) => {
  await code.open('one.toy');
  await code.command('Notifications: Clear All Notifications');
  await lacks(code.notifications, /./);
  code.server.configure({ 'toy.server.path': '/no/such/toy-lsp' });
  await code.page.getByRole('button', { name: 'Set the Path' }).click();
  const field = code.page.locator('.setting-item-contents[data-key="toy.server.path"] input');
  await field.fill(path.join(TOY_BIN, 'toy-lsp'));
  // The page saves a moment after the last key, and not if it is closed before.
  await eventually(() =>
    assert.match(code.server.read('../data/Machine/settings.json'), /bin\/toy-lsp/),
  );
  await code.open('one.toy');
  await shows(code.source.lines, /var a ?<2>/);
});
