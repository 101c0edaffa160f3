// What the language server brings to a source file.

import assert from 'node:assert/strict';
import { lacks, shows, type Scenario } from './suite';
import { textOf, type Workbench } from './workbench';

export const EDITING_FILES = {
  'gram.toy': `# The products of all pairs of columns.
def gram(a) {
  return matmul(transpose(a), a);
}

def main() {
  var wide = [[1, 2, 3], [4, 5, 6]];
  var tall = transpose(wide);
  print(gram(tall));
  print(gram(wide));
}
`,
  'untidy.toy': 'def main(){\nvar a=[1,2];print(a+a);}\n',
  'old.mlir': `func.func @main() -> f32 {
  %half = arith.constant 0.5 : f32
  %sum = addf %half, %half : f32
  return %sum : f32
}
`,
};

async function quickFix(code: Workbench, title: RegExp): Promise<void> {
  await code.press('Control+.');
  await code.chooseAction(title);
}

export function editingScenarios(scenario: Scenario): void {
  scenario('hints and hover show shapes, values and comments', async (code) => {
    await code.open('gram.toy');
    await shows(code.source.lines, /var tall ?<3, 2>/);
    await shows(code.source.lines, /print\(gram\(tall\)\).*14.*32.*77/);
    await shows(await code.hover(code.source, 'tall))'), /tensor<3x2xf64>[^]*1 +4/);
    await shows(await code.hover(code.source, 'gram(wide'), /all pairs of columns/);
  });

  scenario('a lens chooses the instance that hints follow', async (code) => {
    await code.open('gram.toy');
    await shows(code.source.lines, /def gram\(a ?<3, 2>/);
    await code.source.clickLens(/1 of 2/);
    await shows(code.source.lines, /def gram\(a ?<2, 3>/);
  });

  scenario('a shape error comes with typing, and goes with its quick fix', async (code) => {
    await code.open('gram.toy');
    await code.source.click('print(gram(wide');
    await code.press('End', 'Enter');
    await code.type('print(wide + tall);');
    await shows(code.problems, /^\s*1\s+0/);
    await shows(await code.hover(code.source, '+ tall'), /tensor<2x3xf64>.*tensor<3x2xf64>/);
    await quickFix(code, /transpose/i);
    await shows(code.problems, /^\s*0\s+0/);
    await shows(code.source.lines, /^ {2}print\(.*transpose\(/m);
  });

  scenario('definition and rename', async (code) => {
    await code.open('gram.toy');
    await code.source.click('gram(wide');
    await code.press('F12');
    await shows(code.page.locator('[id="status.editor.selection"]'), /Ln 2, Col 5/);
    await code.press('F2');
    await code.page.locator('.rename-box input:focus').fill('inner');
    await code.press('Enter');
    await shows(code.source.lines, /print\(inner\(wide/);
    await lacks(code.source.lines, /gram/);
  });

  scenario('references, callers, symbols, selections and folds', async (code) => {
    await code.open('gram.toy');
    await code.source.click('transpose(wide');
    await code.press('Shift+Alt+ArrowRight');
    await shows(code.page.locator('[id="status.editor.selection"]'), /9 selected/);
    await code.press('Shift+Alt+ArrowRight');
    await shows(code.page.locator('[id="status.editor.selection"]'), /15 selected/);
    await code.source.click('gram(wide');
    await code.command('References: Find All References');
    await shows(code.page.locator('.sidebar .message'), /3 results/);
    await code.source.click('gram(wide');
    await code.command('Calls: Show Call Hierarchy');
    await shows(code.sidebarRows, /^gram.*\nmain/);
    await code.command('Fold All');
    await lacks(code.source.lines, /print|return/);
    await code.command('Unfold All');
    await shows(code.source.lines, /print/);
    await code.open('untidy.toy');
    await code.command('Go to Symbol in Workspace...');
    await code.page.locator('.quick-input-box input').fill('#gra');
    await code.pick('gram');
    await shows(code.source.tab, /gram\.toy/);
  });

  scenario('formatting, comments, indentation and snippets', async (code) => {
    await code.open('untidy.toy');
    await shows(code.source.lenses, /Run/);
    await code.command('Format Document');
    await shows(code.source.lines, /^ {2}print\(a \+ a\);/m);
    await code.source.click('print');
    await code.press('Control+/');
    await shows(code.source.lines, /^ {2}# print/m);
    await code.press('Control+End');
    await code.type('defshaped');
    await shows(code.page.locator('.suggest-widget .focused'), /defshaped/);
    await code.press('Tab', 'Escape', 'End', 'Enter');
    await code.type('#here');
    await shows(code.source.lines, /^def name\(a<2, 2>\)/m);
    await shows(code.source.lines, /^ {2}#here/m);
  });

  scenario('MLIR gets hover and fixes, until its support is switched off', async (code) => {
    await code.open('old.mlir');
    await shows(code.problems, /^\s*0\s+1/);
    await shows(await code.hover(code.source, '%sum :'), /f32/);
    await code.source.click('addf');
    await quickFix(code, /arith\.addf/);
    await shows(code.problems, /^\s*0\s+0/);
    await code.source.click('arith.addf');
    await code.press('Control+Z');
    await shows(code.problems, /^\s*0\s+1/);
    code.server.configure({ 'toy.mlir.support': 'off' });
    await shows(code.problems, /^\s*0\s+0/);
    await code.source.button('Show Passes').waitFor({ state: 'detached' });
    code.server.configure({ 'toy.mlir.support': 'auto' });
    await shows(code.problems, /^\s*0\s+1/);
  });

  scenario('settings reach the server, also after a restart', async (code) => {
    await code.open('gram.toy');
    await shows(code.source.lines, /var tall ?<3, 2>/);
    await code.source.clickLens(/1 of 2/);
    await shows(code.source.lenses, /2 of 2/);
    code.server.configure({ 'toy.hints.shapes': false });
    await lacks(code.source.lines, /<3, 2>/);
    // A new server has forgotten that choice.
    await code.command('Toy: Restart the Server');
    await shows(code.source.lenses, /1 of 2/);
    await code.source.click('1, 2, 3');
    await code.type('1');
    await shows(code.source.lines, /print\(gram\(tall\)\).*134/);
    assert.doesNotMatch(await textOf(code.source.lines), /<3, 2>/);
    code.server.configure({ 'toy.hints.shapes': true });
    await shows(code.source.lines, /var tall ?<3, 2>/);
  });
}
