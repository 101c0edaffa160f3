// The WebAssembly server that the extension falls back to, on the other scenarios' files.

import assert from 'node:assert/strict';
import { allowTool, explore, restartServer } from './exploring';
import { lacks, shows, type Scenario } from './suite';
import { textOf } from './workbench';

export function bundledScenarios(scenario: Scenario): void {
  scenario('with no toy-lsp on PATH the bundled one serves, and says so once', async (code) => {
    await code.open('square.toy');
    await restartServer(code, false);
    await shows(code.notifications, /WebAssembly.*native toy-lsp.*adds LLVM IR/);
    await shows(code.statusBar, /Toy: WebAssembly/);
    await code.command('Notifications: Clear All Notifications');
    await explore(code, 'inline');
    await shows(code.source.lines, /var b ?<2, 2>/);
    await shows(code.stage.lines, /toy\.mul/);
    await lacks(code.sidebarRows, /^llvm-ir|^assembly/m);
    await code.source.button('Run').click();
    await shows(code.output, /^7\.000000 12\.000000 \n\[Done/m);
    assert.equal(await code.page.getByRole('button', { name: /^Profile/ }).count(), 0);
    assert.equal(await textOf(code.notifications), '');
    await code.source.click('var a');
    await code.press('Alt+t');
    await shows(code.notifications, /^A profile needs LLVM/);

    await restartServer(code, true);
    await lacks(code.statusBar, /WebAssembly/);
    await shows(code.sidebarRows.last(), /^assembly/);
    await code.command('Notifications: Clear All Notifications');
  });

  scenario("the bundled server loads one's own dialect, and runs a RUN line", async (code) => {
    await code.openAlone('short.toy');
    await restartServer(code, false);
    await code.quickOpen('use.mlir');
    await shows(code.statusBar, /Toy: WebAssembly/);
    await code.statusBar.getByRole('button', { name: /geo, from this project/ }).waitFor();
    await code.quickOpen('overwritten.mlir');
    await code.source.clickLens(/RUN line/);
    await allowTool(code, 'mlir-opt');
    await code.pass('affine-loop-fusion').click();
    await shows(code.stage.tabs, /affine-loop-fusion/);
    await shows(code.stage.lines, /affine\.for/);
    assert.equal(await textOf(code.notifications), '');
  });
}
