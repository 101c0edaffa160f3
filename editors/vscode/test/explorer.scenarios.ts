// The pass explorer, and runs.

import assert from 'node:assert/strict';
import { enterPipeline, explore, goTo, lightsUp, SQUARE, stageIs, UNWRITTEN } from './exploring';
import { lacks, shows, type Scenario } from './suite';
import { eventually, textOf } from './workbench';

export const EXPLORER_FILES = {
  'square.toy': SQUARE,
  'piped.toy': SQUARE,
  'short.toy': 'def main() {\n  print([42]);\n}\n',
  'unwritten.mlir': UNWRITTEN,
  'forever.mlir': `func.func @main() {
  cf.br ^again
^again:
  cf.br ^again
}
`,
};

export function explorerScenarios(scenario: Scenario): void {
  scenario('the stages are listed, and one key steps or shows the diff', async (code) => {
    await explore(code, 'input');
    await shows(code.sidebarRows, /^input.*\d+ ops.*s\n[^]*^inline[^]*no change[^]*^assembly/m);
    await shows(code.stage.lines, /toy\.generic_call @square/);
    await code.press('Alt+n');
    await stageIs(code, 'square.toy › inline.mlir');
    await shows(code.stage.lines, /toy\.mul/);
    await lacks(code.stage.lines, /generic_call/);
    await shows(code.stage.lenses, /1 of \d+.*call/i);
    await shows(code.statusBar, /inline: .*call/);

    await code.stage.click('toy.mul');
    await code.press('d');
    await stageIs(code, 'square.toy › input → inline');
    await shows(code.stage.root.locator('.line-delete .view-line'), /generic_call/);
    await lightsUp(code.source, /x \* x/);
    await code.press('d');
    await stageIs(code, 'square.toy › inline.mlir');
    await code.press('p');
    await stageIs(code, 'square.toy › input.mlir');
    await code.type('x');
    await shows(code.page.locator('.monaco-editor-overlaymessage'), /read-only/);

    await goTo(code, 'assembly');
    await shows(code.page.locator('[id="status.editor.mode"]'), /Assembly/);
  });

  scenario('a diff leaves out renumbering, unless that is switched off', async (code) => {
    await explore(code, 'inline');
    await code.press('Alt+n', 'Alt+d');
    const removed = code.stage.root.locator('.line-delete .view-line');
    await shows(removed, /toy\.cast/);
    assert.doesNotMatch(await textOf(removed), /toy\.print/);
    code.server.configure({ 'toy.passes.alignNames': false });
    await shows(removed, /toy\.print/);
    code.server.configure({ 'toy.passes.alignNames': true });
    await lacks(removed, /toy\.print/);
    await code.press('Alt+d');
    await lacks(code.stage.tab, /→/);
  });

  scenario('the cursor lights up the other side, down to LLVM IR', async (code) => {
    await explore(code, 'input');
    await code.source.click('transpose');
    await lightsUp(code.stage, /^%\d+ = toy\.transpose.*$/);
    await code.stage.click('toy.mul');
    await lightsUp(code.source, /^return x \* x;$/);
    await shows(await code.hover(code.stage, 'toy.mul'), /element/i);

    await code.source.click('- transpose');
    await goTo(code, 'toy-to-affine');
    await lightsUp(code.stage, /arith\.subf/);
    await code.command('Toy: Toggle Optimization');
    await shows(code.passHeading, /not optimized/);
    await stageIs(code, 'square.toy › toy-to-affine.mlir');
    await lacks(code.sidebarRows, /fusion/);
    await goTo(code, 'llvm-ir');
    await lightsUp(code.stage, /fsub double/);
    await code.source.click('* x');
    await lightsUp(code.stage, /fmul double/);
    await code.command('Toy: Toggle Optimization');
    await shows(code.passHeading, /, optimized/);
  });

  scenario('a stage follows edits, and waits through a failure', async (code) => {
    await explore(code, 'toy-to-affine');
    await code.source.click('- transpose');
    await lightsUp(code.stage, /arith\.subf/);
    const lineNumbers = async () =>
      (await textOf(code.stage.root.locator('.line-numbers'))).split('\n').sort();
    const place = await lineNumbers();
    await code.press('Delete');
    await code.type('/');
    await shows(code.stage.lines, /arith\.divf/);
    assert.deepEqual(await lineNumbers(), place);

    await code.type(' [1, 2, 3] +');
    await shows(code.sidebarRows.last(), /failed/);
    await shows(code.passHeading, /tensor<2x2xf64>.*tensor<3xf64>/);
    await stageIs(code, 'square.toy › toy-to-affine.mlir');
    await shows(code.statusBar, /Out of date/);
    await code.source.click('/ [1');
    await code.press(...Array<string>('/ [1, 2, 3] '.length).fill('Delete'));
    await shows(code.stage.lines, /arith\.addf/);
    await shows(code.sidebarRows.last(), /^assembly/);
  });

  scenario('a stage follows the file in front, until its tab is closed', async (code) => {
    await explore(code, 'convert-to-llvm');
    await code.source.click('print');
    await lightsUp(code.stage, /llvm\.call/);
    await (await code.file('short.toy')).click();
    await shows(code.stage.lines, /llvm\.func @main[^]*4\.2/);
    await code.source.click('42');
    await lightsUp(code.stage, /4\.2/);
    await code.stage.root.locator('.tab.active').click({ button: 'middle' });
    await lacks(code.statusBar, /convert-to-llvm/);
    await lightsUp(code.source, /^$/);
  });

  scenario('passes that change nothing can be hidden', async (code) => {
    await explore(code, 'input');
    await shows(code.sidebarRows, /no change/);
    await code.command('Toy: Toggle Passes That Change Nothing');
    await lacks(code.sidebarRows, /no change/);
    await code.command('Toy: Toggle Passes That Change Nothing');
    await shows(code.sidebarRows, /no change/);
  });

  scenario("a pipeline of one's own is completed, shown and checked", async (code) => {
    await explore(code, 'input', 'piped.toy');
    await enterPipeline(code, 'inline,shape', 'toy-shape-inference');
    await code.pick('inline,toy-shape-inference');
    await shows(code.sidebarRows, /^input.*\ninline.*\ntoy-shape-inference.*$/);
    await stageIs(code, 'piped.toy › toy-shape-inference.mlir');
    await enterPipeline(code, 'nonsense');
    await shows(code.passHeading, /your pipeline.*nonsense/);
    await code.command('Toy: Use the Standard Pipeline');
    await shows(code.sidebarRows.last(), /^assembly/);
  });

  scenario('flags can be pasted as a pipeline, and added to later', async (code) => {
    await explore(code, 'input', 'piped.toy');
    await enterPipeline(code, '--inline --shape-inference', 'inline,shape-inference');
    await shows(code.sidebarRows, /^input.*\ninline.*\n(toy-)?shape-inference.*$/);
    await code.command('Toy: Enter a Pipeline...');
    const box = code.page.getByPlaceholder('Type or pick passes');
    await eventually(async () => assert.match(await box.inputValue(), /^inline,/));
    await code.type('cse');
    await code.pick('inline,shape-inference,cse');
    await stageIs(code, 'piped.toy › cse.mlir');
    await code.command('Toy: Use the Standard Pipeline');
    await shows(code.sidebarRows.last(), /^assembly/);
  });

  scenario('a run shows the output of the unsaved buffer', async (code) => {
    await code.open('square.toy');
    await code.source.clickLens(/Run/);
    await shows(code.output, /^7\.000000 12\.000000 \n\[Done/m);
    await code.source.click('4]]');
    await code.type('1');
    await code.source.button('Run').click();
    await shows(code.output, /^0\.000000 1\.000000 \n7\.000000 182\.000000 \n\[Done/m);
    await code.source.click('square(a)');
    await code.type('no_');
    await code.source.button('Run').click();
    await shows(code.output, /error: .*no_square[^]*\[Failed with exit code 1/);
  });

  scenario('a run with checks leaves its fault on its line, until an edit', async (code) => {
    await code.open('unwritten.mlir');
    await code.command('Toy: Run with Checks');
    await shows(code.output, /with checks\]\nunwritten\.mlir:3:\d+: error: [^]*\[Failed/);
    await shows(code.problems, /^\s*1\s+0/); // a hover that is open does not take it up
    await shows(await code.hover(code.source, 'memref.load'), /never written/);
    await code.type(' ');
    await shows(code.problems, /^\s*0\s+0/);
    await code.command('Source Action...');
    await code.chooseAction(/Run with checks/);
    await shows(code.problems, /^\s*1\s+0/);
  });

  scenario('an endless run can be stopped', async (code) => {
    await code.open('forever.mlir');
    await code.source.button('Run').click();
    await code.source.button('Stop the Run').click();
    await shows(code.output, /forever\.mlir\]\n\[Stopped\]/);
  });
}
