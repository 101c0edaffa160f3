// The pass explorer keeps its place, and the user's, while files and windows come and go.

import assert from 'node:assert/strict';
import { enterPipeline, explore, goTo, listMarks, SQUARE, stageIs } from './exploring';
import { lacks, shows, type Scenario } from './suite';
import { eventually, textOf, type Workbench } from './workbench';

// A scenario that saves or renames a file, or gives it a pipeline, has one to itself.
export const PLACE_FILES = {
  'saved.toy': SQUARE,
  'named.toy': SQUARE,
  'closed.toy': SQUARE,
  'reloaded.toy': SQUARE,
};

async function usePipeline(code: Workbench, file: string): Promise<void> {
  await enterPipeline(code, 'inline,cse');
  await stageIs(code, `${file} › cse.mlir`);
  await listMarks(code, 'cse');
}

async function hasPipeline(code: Workbench, file: string): Promise<void> {
  await stageIs(code, `${file} › cse.mlir`);
  await code.showPassList();
  await shows(code.passHeading, new RegExp(`^${file}, your pipeline$`));
  await shows(code.sidebarRows, /^input.*\ninline.*\ncse.*$/);
  await listMarks(code, 'cse');
  await shows(code.stage.lines, /toy\.print/);
}

function filesScenarios(scenario: Scenario): void {
  scenario('a renamed file keeps its stage and its pipeline', async (code) => {
    await explore(code, 'input', 'named.toy');
    await usePipeline(code, 'named.toy');
    await (await code.file('named.toy')).click();
    await code.page.locator('.explorer-folders-view .monaco-list:focus').press('F2');
    await code.page.locator('.explorer-item input:focus').fill('renamed.toy');
    await code.press('Enter');
    await hasPipeline(code, 'renamed.toy');
  });

  scenario('a new file keeps its stage and its pipeline when it is first saved', async (code) => {
    await code.open('short.toy');
    await code.command('File: New Untitled Text File');
    await shows(code.source.tab, /Untitled/);
    await code.command('Change Language Mode');
    await code.page.getByPlaceholder('Select Language Mode').fill('Toy');
    await code.pick('Toy');
    await code.source.root.locator('.monaco-editor.focused').waitFor();
    await code.page.keyboard.insertText('def main() { print([7]); }');
    await code.source.button('Show Passes').click();
    await stageIs(code, 'Untitled-1 › input.mlir');
    await usePipeline(code, 'Untitled-1');
    await code.source.click('print');
    await code.press('Control+S');
    await code.answerFileDialog('first.toy');
    await shows(code.source.tab, /^first\.toy$/);
    await hasPipeline(code, 'first.toy');
  });

  scenario('a closed file leaves its stage, and has its pipeline when it is back', async (code) => {
    await explore(code, 'input', 'closed.toy');
    await usePipeline(code, 'closed.toy');
    await code.source.tab.click({ button: 'middle' });
    await shows(code.statusBar, /closed\.toy is no longer open/);
    await shows(code.tabs, /^closed\.toy › cse\.mlir$/);
    await (await code.file('closed.toy')).click();
    await shows(code.source.tabs, /^closed\.toy$/);
    await hasPipeline(code, 'closed.toy');
  });

  scenario('closing the file in front hands the stage to the next', async (code) => {
    await explore(code, 'toy-to-affine');
    await code.quickOpen('short.toy');
    await stageIs(code, 'short.toy › toy-to-affine.mlir');
    await code.source.tab.click({ button: 'middle' });
    await stageIs(code, 'square.toy › toy-to-affine.mlir');
    await shows(code.stage.lines, /memref<2x2xf64>/);
  });

  scenario('a file that is opened from a stage goes beside it', async (code) => {
    await explore(code, 'inline');
    await code.stage.click('toy.mul');
    await code.quickOpen('short.toy');
    await shows(code.source.tab, /^short\.toy$/);
    await stageIs(code, 'short.toy › inline.mlir');
    await listMarks(code, 'inline');
    await code.stage.click('toy.print');
    // One click opens a preview, which takes the place of the stage's tab.
    await (await code.file('gram.toy')).click();
    await shows(code.source.tab, /^gram\.toy$/);
    await stageIs(code, 'gram.toy › inline.mlir');
    await shows(code.stage.lines, /toy\.matmul/);
    assert.equal(await code.groups.count(), 2);
  });

  scenario('a reload brings back the stage, the diff and the pipeline', async (code) => {
    await explore(code, 'input', 'reloaded.toy');
    await usePipeline(code, 'reloaded.toy');
    await code.source.click('var a');
    await code.press('Alt+p', 'Alt+d');
    await stageIs(code, 'reloaded.toy › input → inline');
    await code.reload();
    await stageIs(code, 'reloaded.toy › input → inline');
    await shows(code.passHeading, /your pipeline/);
    assert.equal(await code.groups.count(), 2);
  });
}

export function placeScenarios(scenario: Scenario): void {
  scenario('Ctrl+S saves the source while diffs open beside it', async (code) => {
    await explore(code, 'inline', 'saved.toy');
    const steps = [
      ['Alt+d', 'input → inline'],
      ['Alt+n', 'inline → canonicalize'],
      ['Alt+d', 'canonicalize.mlir'],
    ] as const;
    let spaces = '';
    for (const [key, title] of steps) {
      await code.press('Space', key);
      spaces += ' ';
      await stageIs(code, `saved.toy › ${title}`);
      await code.press('Control+S');
      const expected = SQUARE.replace('var a', `${spaces}var a`);
      await eventually(() => assert.equal(code.server.read('saved.toy'), expected));
    }
  });

  scenario('stepping in broken code goes on from the same place', async (code) => {
    await explore(code, 'toy-to-affine');
    await code.type('?');
    await shows(code.statusBar, /Out of date/);
    await code.press('Alt+p');
    await stageIs(code, 'square.toy › cse.mlir');
    await code.press('Alt+n');
    await stageIs(code, 'square.toy › toy-to-affine.mlir');
    await shows(code.stage.lines, /memref\.alloc/);
    await code.press('Alt+p', 'Backspace');
    await shows(code.statusBar, /cse: /);
    await shows(code.stage.lines, /toy\.mul/);
  });

  scenario('a stage that another pipeline lacks is there again afterwards', async (code) => {
    await explore(code, 'affine-loop-fusion');
    await code.command('Toy: Toggle Optimization');
    await shows(code.passHeading, /not optimized/);
    await lacks(code.stage.tabs, /fusion/);
    await code.command('Toy: Toggle Optimization');
    await stageIs(code, 'square.toy › affine-loop-fusion.mlir');
  });

  scenario('a stage in another language is shown plain, and diffs go on after it', async (code) => {
    await explore(code, 'input');
    await goTo(code, 'convert-to-llvm');
    await code.source.click('var a');
    await code.press('Alt+d');
    await shows(code.stage.tabs, /^.*→ convert-to-llvm$/);
    const diff = await textOf(code.stage.tabs);
    await code.pass('llvm-ir').click();
    await stageIs(code, 'square.toy › llvm-ir.ll');
    await shows(code.statusBar, /No diff/);
    await code.press('Alt+n');
    await stageIs(code, 'square.toy › assembly.s');
    await code.pass('convert-to-llvm').click();
    await stageIs(code, diff);
  });

  filesScenarios(scenario);
}
