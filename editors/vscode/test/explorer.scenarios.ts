// The pass explorer, and runs.

import assert from 'node:assert/strict';
import { lacks, shows, type Scenario } from './suite';
import { eventually, textOf, type Group, type Workbench } from './workbench';

export const EXPLORER_FILES = {
  'square.toy': `def square(x) {
  return x * x;
}

def main() {
  var a = [[1, 2], [3, 4]];
  var b = square(a);
  print(b - transpose(a));
}
`,
  'short.toy': 'def main() {\n  print([42]);\n}\n',
  'forever.mlir': `func.func @main() {
  cf.br ^again
^again:
  cf.br ^again
}
`,
};

/** Opens a stage of the optimized pipeline, with the focus in the source. */
async function explore(code: Workbench, stage: string): Promise<void> {
  await code.open('square.toy');
  await code.source.clickLens(/passes/i);
  await shows(code.stage.tab, /^input\.mlir$/);
  await goTo(code, stage);
  await code.source.click('var a');
}

async function goTo(code: Workbench, stage: string): Promise<void> {
  await code.pass(stage).click();
  await shows(code.stage.tab, new RegExp(`^${stage}\\.`));
}

function lightsUp(group: Group, pattern: RegExp): Promise<void> {
  return eventually(async () => assert.match((await group.linkedLines()).join('\n'), pattern));
}

export function explorerScenarios(scenario: Scenario): void {
  scenario('the stages are listed, and one key steps or shows the diff', async (code) => {
    await explore(code, 'input');
    await shows(code.sidebarRows, /^input.*\d+ ops.*s\n[^]*^inline[^]*no change[^]*^assembly/m);
    await shows(code.stage.lines, /toy\.generic_call @square/);
    await code.press('Alt+n');
    await shows(code.stage.tab, /^inline\.mlir$/);
    await shows(code.stage.lines, /toy\.mul/);
    await lacks(code.stage.lines, /generic_call/);
    await shows(code.stage.lenses, /1 of \d+.*call/i);
    await shows(code.page.locator('.statusbar'), /inline: .*call/);

    await code.stage.click('toy.mul');
    await code.press('d');
    await shows(code.stage.tab, /^input → inline$/);
    await shows(code.stage.root.locator('.line-delete .view-line'), /generic_call/);
    await lightsUp(code.source, /x \* x/);
    await code.press('d');
    await shows(code.stage.tab, /^inline\.mlir$/);
    await code.press('p');
    await shows(code.stage.root.locator('.tab .label-name'), /^input\.mlir$/);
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
    await shows(code.page.locator('.sidebar .message'), /not optimized/);
    await shows(code.stage.tab, /^toy-to-affine\.mlir$/);
    await goTo(code, 'llvm-ir');
    await lightsUp(code.stage, /fsub double/);
    await code.source.click('* x');
    await lightsUp(code.stage, /fmul double/);
    await code.command('Toy: Toggle Optimization');
    await shows(code.page.locator('.sidebar .message'), /, optimized/);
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
    await shows(code.page.locator('.sidebar .message'), /tensor<2x2xf64>.*tensor<3xf64>/);
    await shows(code.stage.tab, /^toy-to-affine\.mlir$/);
    await shows(code.page.locator('.statusbar'), /Out of date/);
    await code.source.click('/ [1');
    await code.press(...Array<string>('/ [1, 2, 3] '.length).fill('Delete'));
    await shows(code.stage.lines, /arith\.addf/);
    await shows(code.sidebarRows.last(), /^assembly/);
  });

  scenario('a stage follows the file in front, until its tab is closed', async (code) => {
    await explore(code, 'convert-to-llvm');
    await code.source.click('print');
    await lightsUp(code.stage, /llvm\.call/);
    await code.press('Control+Shift+E');
    await code.sidebarRows.getByText('short.toy').click();
    await shows(code.stage.lines, /llvm\.func @main[^]*4\.2/);
    await code.source.click('42');
    await lightsUp(code.stage, /4\.2/);
    await code.stage.root.locator('.tab.active').click({ button: 'middle' });
    await lacks(code.page.locator('.statusbar'), /convert-to-llvm/);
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
    await explore(code, 'input');
    const enter = async (text: string, choice: string) => {
      await code.command('Toy: Enter a Pipeline...');
      await code.page.getByPlaceholder('Type or pick passes').fill(text);
      await code.pick(choice);
    };
    await enter('inline,shape', 'toy-shape-inference');
    await code.pick('inline,toy-shape-inference');
    await shows(code.sidebarRows, /^input.*\ninline.*\ntoy-shape-inference.*$/);
    await shows(code.stage.tab, /^toy-shape-inference\.mlir$/);
    await enter('nonsense', 'nonsense');
    await shows(code.page.locator('.sidebar .message'), /your pipeline.*nonsense/);
    await code.command('Toy: Use the Standard Pipeline');
    await shows(code.sidebarRows.last(), /^assembly/);
  });

  scenario('a run shows the output of the unsaved buffer', async (code) => {
    await code.open('square.toy');
    await code.source.click('4]]');
    await code.type('1');
    await code.source.clickLens(/Run/);
    await shows(code.output, /^0\.000000 1\.000000 \n7\.000000 182\.000000 \n\[Done/m);
    await code.source.click('square(a)');
    await code.type('no_');
    await code.source.button('Run').click();
    await shows(code.output, /error: .*no_square[^]*\[Failed with exit code 1/);
  });

  scenario('an endless run can be stopped', async (code) => {
    await code.open('forever.mlir');
    await code.source.button('Run').click();
    await code.source.button('Stop the Run').click();
    await shows(code.output, /forever\.mlir\]\n\[Stopped\]/);
  });
}
