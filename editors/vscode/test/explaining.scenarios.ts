// Steps, refusals, the graph, and experiments with the explored pipeline.

import assert from 'node:assert/strict';
import { enterPipeline, lightsUp, listMarks, stageIs, typeAfter } from './exploring';
import { lacks, shows, type Scenario } from './suite';
import { eventually } from './workbench';

export const EXPLAINING_FILES = {
  'steps.toy': `def square(x) {
  return x * x;
}

def main() {
  var a<16, 16> = 2;
  var b = square(a);
  print(square(b) - transpose(a));
}
`,
  // In a hidden folder, so that the other files do not get its rule.
  '.rules/toy.json': '{ "td": "Flip.td", "upstream": false }\n',
  '.rules/Flip.td': `include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
def Mirror_Dialect : Dialect { let name = "mirror"; }
def Mirror_FlipOp : Op<Mirror_Dialect, "flip"> {
  let arguments = (ins F64:$x);
  let results = (outs F64:$y);
  let assemblyFormat = "$x attr-dict";
}
def FlipTwice : Pat<(Mirror_FlipOp (Mirror_FlipOp $x)), (replaceWithValue $x)>;
`,
  '.rules/flips.mlir': [
    'func.func @"<b>&amp;"(%v0: f64) -> f64 {',
    ...Array.from({ length: 1004 }, (_, at) => `  %v${at + 1} = mirror.flip %v${at}`),
    '  return %v1004 : f64\n}\n',
  ].join('\n'),
};

export function explainingScenarios(scenario: Scenario): void {
  scenario('a stage unfolds into steps, which the graph follows', async (code) => {
    await code.open('steps.toy');
    await code.source.clickLens(/passes/i);
    await listMarks(code, 'input');
    await code.press('Alt+n');
    await stageIs(code, 'steps.toy › inline.mlir');
    await code.press('Alt+s');
    await stageIs(code, 'steps.toy › inline, step 1');
    await listMarks(code, '1\\. ');
    await shows(code.passHeading, /^Step 1 of \d+, .*square/);
    await shows(code.stage.root.locator('.line-delete .view-line'), /^.*generic_call.*$/);
    await lightsUp(code.source, /^var b.* = square\(a\);$/);

    await code.press('Alt+g');
    const calls = code.graph.locator('.node', { hasText: 'generic_call' });
    await shows(code.graph.locator('.changed'), /toy\.mul/);
    assert.equal(await calls.count(), 1);
    await calls.click();
    await shows(code.statusBar, /Ln 8, Col \d+ \(9 selected\)/);
    await shows(code.graph.locator('.linked'), /generic_call/);
    await code.press('Alt+n');
    await listMarks(code, '2\\. ');
    await shows(code.graph.locator('#caption'), /^inline, step 2/);
    assert.equal(await calls.count(), 0);
    await code.graph.getByRole('button', { name: 'Save as SVG' }).click();
    await code.answerFileDialog('../graph.svg');
    await eventually(() => assert.match(code.server.read('../graph.svg'), /<svg[^]*toy\.mul/));

    await code.pass('inline').locator('.monaco-tl-twistie').click();
    await stageIs(code, 'steps.toy › inline.mlir');
    await code.stage.root.locator('.tab.active').click({ button: 'middle' });
    await shows(code.tabs, /^steps\.toy$/);
  });

  scenario("a pass's options are changed and measured, and a stage is edited", async (code) => {
    await code.open('steps.toy');
    await code.source.clickLens(/passes/i);
    await code.pass('affine-loop-tile').click();
    await stageIs(code, 'steps.toy › affine-loop-tile.mlir');
    await code.press('Alt+o');
    await typeAfter(code, 'affine-loop-tile{', 'tile-size=4');
    await code.pick('affine-loop-tile{tile-size=4}');
    await shows(code.stage.lines, /affine\.for .* step 4/);
    await code.press('Alt+t');
    await shows(code.output, /\[Done/);
    await shows(code.source.lines, /transpose\(a\)\);.*\d%/);
    await code.press('Control+J');

    await enterPipeline(code, 'toy-shape-inference,inline');
    await stageIs(code, 'steps.toy › inline.mlir');
    await code.pass('toy-shape-inference').locator('.monaco-tl-twistie').click();
    await code.sidebarRows.filter({ hasText: /run inline first.*line 7/ }).click();
    await shows(code.statusBar, /Ln 7, Col 11/);
    await shows(code.page.locator('.monaco-hover'), /run inline first/);

    await code.pass('toy-shape-inference').click();
    await stageIs(code, 'steps.toy › toy-shape-inference.mlir');
    await code.stage.tab.click();
    await code.press('e');
    await stageIs(code, 'Untitled-1 › input.mlir');
    await shows(code.source.lines, /toy\.generic_call/);
    await shows(code.sidebarRows, /^input.*\ninline.*$/);
  });

  scenario("many steps are paged, and lead to the user's rule", async (code) => {
    await code.openAlone('short.toy');
    await code.quickOpen('flips.mlir');
    await shows(code.statusBar, /mirror/);
    await enterPipeline(code, 'apply-rules');
    await stageIs(code, 'flips.mlir › apply-rules.mlir');
    await code.showPassList();
    await code.pass('apply-rules').locator('.monaco-tl-twistie').click();
    await lacks(code.sidebarRows, /FlipTwice/);
    await code.pass('Steps 1 to 500').click();
    await code.pass('1. FlipTwice').click();
    await stageIs(code, 'flips.mlir › apply-rules, step 1');
    await code.press('Alt+g');
    await shows(code.graph.locator('#caption'), /around the cursor/);
    await shows(code.graph.locator('.cluster'), /@<b>&amp;/);
    await code.pass('1. FlipTwice').hover();
    await code.pass('1. FlipTwice').getByRole('button', { name: 'Rule' }).click();
    await shows(code.source.tab, /^Flip\.td$/);
    await shows(code.statusBar, /Ln 9, /);
  });
}
