// Steps that the scenarios of the pass explorer share.

import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import * as path from 'node:path';
import { EXTENSION_FOLDER } from './code-server';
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

export const UNWRITTEN = `func.func @main() {
  %m = memref.alloc() : memref<i32>
  %x = memref.load %m[] : memref<i32>
  vector.print %x : i32
  return
}
`;

const GUIDE = fs.readFileSync(path.join(EXTENSION_FOLDER, '../../docs/your-compiler.md'), 'utf8');

/** The guide's lit test, which MLIR's loop fusion miscompiles. */
export const OVERWRITTEN = /\/\/ overwritten\.mlir\n([^`]*)/.exec(GUIDE)?.[1] ?? '';

const allowed = new Set<string>();

/** The server asks once for each tool, whichever scenario is the first to use it. */
export async function allowTool(code: Workbench, name: string): Promise<void> {
  if (allowed.has(name)) return;
  await shows(code.notifications, new RegExp(`/${name}\\b`));
  await code.page.getByRole('button', { name: 'Allow' }).click();
  allowed.add(name);
}

/** Chooses the server by what is on PATH. The new one has been allowed nothing. */
export async function restartServer(code: Workbench, isNative: boolean): Promise<void> {
  code.server.offerNativeServer(isNative);
  allowed.clear();
  await code.command('Toy: Restart the Server');
}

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

/** Types on in the pipeline box, once it holds what was picked. */
export async function typeAfter(code: Workbench, picked: string, text: string): Promise<void> {
  const box = code.page.getByPlaceholder('Type or pick passes');
  await eventually(async () => assert.ok((await box.inputValue()).endsWith(picked)));
  await code.type(text);
}

export function lightsUp(group: Group, pattern: RegExp): Promise<void> {
  return eventually(async () => assert.match((await group.linkedLines()).join('\n'), pattern));
}
