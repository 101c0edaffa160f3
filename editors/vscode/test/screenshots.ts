// Takes the pictures of the docs: npm run screenshots [-- tour|bisect|explain]

import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import * as path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { EXTENSION_FOLDER } from './code-server';
import { allowTool, listMarks, OVERWRITTEN } from './exploring';
import { shows } from './suite';
import { Workbench } from './workbench';

const PROGRAM = `# The products of all pairs of columns.
def gram(a) {
  return matmul(transpose(a), a);
}

def main() {
  var x = [[1, 2], [3, 4], [5, 6]];
  var bias<2, 2> = [1, 0, 0, 1];
  var g = gram(x);
  var y = g * g + bias;
  print(y);
}
`;

async function save(code: Workbench, name: string): Promise<void> {
  await sleep(1500); // for scroll bars to fade
  const file = path.join(EXTENSION_FOLDER, `../../docs/images/vscode-${name}.png`);
  const input = await code.page.screenshot();
  fs.writeFileSync(file, execFileSync('pngquant', ['--nofs', '--strip', '128', '-'], { input }));
}

async function widenStage({ page, stage }: Workbench): Promise<void> {
  await page.mouse.move((await stage.root.boundingBox())?.x ?? 0, 400);
  await page.mouse.down();
  await page.mouse.move(790, 400, { steps: 4 });
  await page.mouse.up();
}

async function explorer(code: Workbench, theme: 'Light' | 'Dark'): Promise<void> {
  code.server.configure({ 'workbench.colorTheme': `${theme} Modern` });
  await code.page.locator(`.monaco-workbench.${theme === 'Dark' ? 'vs-dark' : 'vs'}`).waitFor();
  await code.open('gram.toy');
  await code.source.button('Show Passes').click();
  await shows(code.stage.tab, /input/);
  await widenStage(code);
  await code.source.click('* g');
  await code.pass('toy-to-affine').click();
  await shows(code.stage.tab, /toy-to-affine/);
  await save(code, `explorer-${theme.toLowerCase()}`);
}

const SETTINGS = {
  'breadcrumbs.enabled': false,
  'editor.fontSize': 13,
  'editor.lightbulb.enabled': 'off',
};

async function bisect(): Promise<void> {
  const code = await Workbench.launch({
    files: { 'overwritten.mlir': OVERWRITTEN },
    viewport: { width: 1600, height: 780 },
    settings: { ...SETTINGS, 'workbench.colorTheme': 'Light Modern' },
  });
  try {
    await code.openAlone('overwritten.mlir');
    await code.source.clickLens(/RUN line/);
    await allowTool(code, 'mlir-opt');
    await listMarks(code, 'input');
    await code.page.locator('.sidebar').getByRole('button', { name: 'Bisect' }).click();
    await shows(code.stage.tab, /→ affine-loop-fusion/);
    await code.source.click('affine.store %zero');
    await save(code, 'bisect');
  } finally {
    await code.close();
  }
}

async function tour(): Promise<void> {
  const code = await Workbench.launch({
    files: { 'gram.toy': PROGRAM },
    viewport: { width: 1500, height: 650 },
    settings: SETTINGS,
  });
  try {
    await explorer(code, 'Light');
    await explorer(code, 'Dark');
    await code.pass('affine-loop-fusion').click();
    await code.press('Alt+d');
    await shows(code.stage.tab, /→ affine-loop-fusion/);
    await shows(code.stage.root.locator('.line-delete'), /alloc/);
    await code.stage.tab.click();
    await code.stage.button('Next Change').click();
    await save(code, 'diff-dark');

    code.server.configure({ 'workbench.colorTheme': 'Light Modern' });
    await code.open('gram.toy');
    await code.press('Control+B');
    await code.page.setViewportSize({ width: 900, height: 560 });
    await code.source.button('Run').click();
    await shows(code.output, /Done/);
    await shows(await code.hover(code.source, 'g * g'), /tensor/);
    await save(code, 'editing-light');
  } finally {
    await code.close();
  }
}

async function explain(): Promise<void> {
  const read = (name: string) =>
    fs.readFileSync(path.join(EXTENSION_FOLDER, '../../docs/examples/chapters', name), 'utf8');
  const code = await Workbench.launch({
    files: { '3-rewrite.toy': read('3-rewrite.toy'), '4-shapes.toy': read('4-shapes.toy') },
    viewport: { width: 1500, height: 480 },
    settings: { ...SETTINGS, 'workbench.colorTheme': 'Light Modern', 'toy.hints.values': false },
  });
  try {
    await code.open('3-rewrite.toy');
    await code.source.button('Show Passes').click();
    await code.pass('canonicalize').click();
    await shows(code.stage.tab, /canonicalize/);
    await widenStage(code);
    await code.source.click('def main');
    await code.press('Alt+s');
    await listMarks(code, '1');
    await code.pass('3. cancel-transposes').click();
    await shows(code.stage.tab, /step 3/);
    await code.page.mouse.move(600, 400);
    await save(code, 'steps');

    code.server.configure({ 'workbench.colorTheme': 'Dark Modern' });
    await code.page.setViewportSize({ width: 1500, height: 600 });
    await code.open('4-shapes.toy');
    await code.source.button('Show Passes').click();
    await code.pass('toy-shape-inference').click();
    await shows(code.stage.tab, /toy-shape-inference/);
    await code.press('Alt+g', 'Control+B');
    await shows(code.graph.locator('.changed'), /toy\.mul/);
    await code.source.click('transpose');
    await save(code, 'graph');
  } finally {
    await code.close();
  }
}

async function main(): Promise<void> {
  const wanted = process.argv[2];
  for (const [name, take] of Object.entries({ tour, bisect, explain })) {
    if (wanted === undefined || wanted === name) await take();
  }
}

void main();
