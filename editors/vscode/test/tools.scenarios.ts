// Another tool's passes, lit tests and saved logs.

import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { allowTool, enterPipeline, listMarks, OVERWRITTEN, stageIs, typeAfter } from './exploring';
import { lacks, shows, type Scenario } from './suite';
import { eventually, type Workbench } from './workbench';

const dump = (pass: string) =>
  `// -----// IR Dump After A (${pass}) //----- //\nfunc.func private @f() -> ${pass}\n\n`;

const tool = (flags: string) => `#!/bin/sh\nexec mlir-opt "$@" ${flags}\n`;

export const TOOLS_FILES = {
  'log.mlir': dump('f32') + dump('f64'),
  'passes.log': dump('i8') + dump('i16'),
  'dumps/builtin_module_no-symbol-name/0_cse.mlir': dump('cse'),
  'overwritten.mlir': OVERWRITTEN,
  'lit.mlir': `// RUN: mlir-opt %s --split-input-file --convert-math-to-libm | FileCheck %s
func.func private @first()
// -----
// CHECK: %[[Y:.*]] = call @tanhf
// CHECK: return %[[Y]] : f16
func.func @second(%x: f32) -> f32 {
  %y = math.tanh %x : f32
  return %y : f32
}
`,
  'own.mlir': `func.func @f(%t: tensor<4xf32>) -> tensor<4xf32> {
  %r = "my.op"(%t) : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
`,
};

function buildTool(code: Workbench, flags: string): void {
  code.server.write('build/bin/my-opt', tool(flags), fs.constants.S_IRWXU);
}

/** The colours in which a line is drawn. */
function colorsOf(code: Workbench, text: string): Promise<Record<string, string>> {
  const pieces = code.source.lines.filter({ hasText: text }).locator('span > span');
  return pieces.evaluateAll((all) =>
    Object.fromEntries(all.map((each) => [each.textContent.trim(), getComputedStyle(each).color])),
  );
}

export function toolsScenarios(scenario: Scenario): void {
  scenario("a RUN line's lenses show its tool's passes, and run its test", async (code) => {
    await code.openAlone('lit.mlir');
    await shows(code.source.lenses, /RUN line/);
    await code.source.click('math.tanh');
    await code.source.clickLens(/RUN line/);
    await allowTool(code, 'mlir-opt');
    await stageIs(code, 'lit.mlir › input.mlir');
    await shows(code.passHeading, /RUN line 1, part 2$/);
    await code.press('Alt+n');
    await shows(code.stage.lines, /call @tanhf/);
    await lacks(code.stage.lines, /@first/);
    await shows(code.statusBar, /Convert Math dialect to libm calls/);

    await eventually(async () => {
      const colors = await colorsOf(code, 'CHECK: return');
      const keyword = colors.CHECK ?? colors['CHECK:'];
      assert.ok(keyword && colors.Y);
      assert.equal(new Set([colors['//'], keyword, colors.Y]).size, 3);
    });
    await code.source.clickLens(/Run test/);
    await allowTool(code, 'FileCheck');
    await shows(code.output, /\[Failed in/);
    await shows(await code.hover(code.source, 'return %[['), /expected string not found/);
    await code.source.click('f16');
    await code.press('Delete', 'Delete', 'Delete');
    await code.command('Toy: Run the Tests of This File');
    await shows(code.output, /\[Passed in/);
    await shows(code.problems, /^\s*0\s+0/);

    // Only the tool objects to this op.
    await code.press('Control+End');
    await code.page.keyboard.insertText('"my.op"() : () -> ()\n');
    await code.press('Control+S');
    await shows(code.problems, /^\s*1\s+0/);
    await code.page.keyboard.insertText('// expected-error @-1 {{unregistered}}\n');
    // The announced error becomes a note. Without --verify-diagnostics, mlir-opt objects to the
    // comment instead.
    await code.press('Control+S');
    await shows(code.problems, /^\s*1\s+0\s+1/);
  });

  scenario('bisecting names the guilty pass, and shows its diff', async (code) => {
    await code.openAlone('overwritten.mlir');
    await code.source.clickLens(/RUN line/);
    await allowTool(code, 'mlir-opt');
    await listMarks(code, 'input');
    await code.page.locator('.sidebar').getByRole('button', { name: 'Bisect' }).click();
    await shows(code.output, /\[Done/);
    await stageIs(code, 'overwritten.mlir › cse → affine-loop-fusion');
    await listMarks(code, 'affine-loop-fusion.*output differs');
    await shows(code.output, /After affine-loop-fusion.*\n *0/);
    await code.command('View: Toggle Panel Visibility');
  });

  scenario('a tool is picked, completed, rebuilt, and fails at a source line', async (code) => {
    buildTool(code, '');
    await code.openAlone('own.mlir');
    await code.command('Toy: Pick a Tool and Its Passes...');
    await code.pick('my-opt');
    await allowTool(code, 'my-opt');
    const box = code.page.getByPlaceholder('Type or pick passes');
    const list = code.page.locator('.quick-input-list');
    const flags = '--tool=my-opt --allow-unregistered-dialect';
    await box.fill(`${flags} --one-shot-buff`);
    await shows(list, /one-shot-bufferize.*One-Shot Bufferize/);
    await box.fill(`${flags} --one-shot-bufferize=copy-before`);
    await code.pick('copy-before-write=');
    await typeAfter(code, 'copy-before-write=', 'true');
    await code.pick(`${flags} --one-shot-bufferize=copy-before-write=true`);
    await shows(code.passHeading, /own\.mlir, my-opt\. 2:8: op was not bufferized/);
    await shows(code.problems, /^\s*1\s+0/);
    await code.stage.clickLens(/Failed/);
    await shows(code.page.locator('.monaco-hover'), /op was not bufferized/);
    await shows(code.statusBar, /Ln 2, Col 8/);

    await code.pass('input').click();
    await shows(code.stage.lines, /func\.func @f/);
    buildTool(code, '--mlir-print-op-generic');
    await shows(code.stage.lines, /"func\.func"/);

    await enterPipeline(code, 'convert-vector-to-scf,canonicalize{re', 'reassociate=');
    await typeAfter(code, 'reassociate=', 'false');
    await code.pick('convert-vector-to-scf,canonicalize{reassociate=false}');
    await shows(code.sidebarRows, /^input.*\n.*1 warning.*\ncanonicalize/);
    await shows(code.problems, /^\s*0\s+0/);
    await code.sidebarRows.nth(1).click();
    await shows(code.stage.lenses, /--tool/);
  });

  scenario('a saved log opens at its first dump', async (code) => {
    await code.openAlone('log.mlir');
    await code.source.clickLens(/passes/i);
    await stageIs(code, 'log.mlir › f32.mlir');
    await code.press('Alt+n');
    await stageIs(code, 'log.mlir › f64.mlir');
    await shows(code.stage.lines, /-> f64/);
  });

  scenario('a log and a folder of dumps open without being loaded', async (code) => {
    await code.open('short.toy');
    await code.command('Toy: Open a Log as Stages...');
    await code.answerFileDialog('passes.log');
    await stageIs(code, 'passes.log › i8.mlir');
    await code.press('Alt+n');
    await shows(code.stage.lines, /-> i16/);
    await shows(code.tabs, /^short\.toy\npasses\.log › i16\.mlir$/);

    await (await code.file('dumps')).click({ button: 'right' });
    await code.page.getByRole('menuitem', { name: 'Open a Folder of Dumps' }).click({ delay: 200 });
    await stageIs(code, 'dumps › cse.mlir');
    await shows(code.passHeading, /^dumps, saved dumps$/);
    await code.stage.root.locator('.tab.active').click({ button: 'middle' });
    await shows(code.passHeading, /^short\.toy/);
  });
}
