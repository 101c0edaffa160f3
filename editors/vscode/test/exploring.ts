// Steps that the scenarios of the pass explorer share.

import assert from 'node:assert/strict';
import { shows } from './suite';
import { eventually, textOf, type Group, type Workbench } from './workbench';

export const SQUARE = `def square(x) {
  return x * x;
}

def main() {
  var a = [[1, 2], [3, 4]];
  var b = square(a);
  print(b - transpose(a));
}
`;

/** Waits until the second group holds one tab, with this title. */
export function stageIs(code: Workbench, title: string): Promise<void> {
  return eventually(async () => assert.equal(await textOf(code.stage.tabs), title));
}

export function listMarks(code: Workbench, stage: string): Promise<void> {
  return shows(code.sidebarRows.and(code.page.locator('.selected')), new RegExp(`^${stage}`));
}

export async function goTo(code: Workbench, stage: string): Promise<void> {
  await code.pass(stage).click();
  await shows(code.stage.tabs, new RegExp(`^.* › ${stage}\\.\\w+$`));
}

/** Opens a stage of a file that holds `SQUARE`, with the focus in the source. */
export async function explore(code: Workbench, stage: string, file = 'square.toy'): Promise<void> {
  await code.open(file);
  await code.source.clickLens(/passes/i);
  await stageIs(code, `${file} › input.mlir`);
  await listMarks(code, 'input');
  await goTo(code, stage);
  await code.source.click('var a');
}

/** Fills the pipeline box and picks an entry. */
export async function enterPipeline(code: Workbench, text: string, choice = text): Promise<void> {
  await code.command('Toy: Enter a Pipeline...');
  await code.page.getByPlaceholder('Type or pick passes').fill(text);
  await code.pick(choice);
}

export function lightsUp(group: Group, pattern: RegExp): Promise<void> {
  return eventually(async () => assert.match((await group.linkedLines()).join('\n'), pattern));
}
