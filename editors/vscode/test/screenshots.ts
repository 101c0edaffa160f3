// Takes the pictures of docs/vscode.md: npm run screenshots

import * as path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { EXTENSION_FOLDER } from './code-server';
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
  // Out of the way, and long enough for scroll bars to fade.
  await code.page.mouse.move(0, 0);
  await sleep(1500);
  const file = path.join(EXTENSION_FOLDER, `../../docs/images/vscode-${name}.png`);
  await code.page.screenshot({ path: file });
}

async function explorer(code: Workbench, theme: 'Light' | 'Dark'): Promise<void> {
  code.server.configure({ 'workbench.colorTheme': `${theme} Modern` });
  await code.page.locator(`.monaco-workbench.${theme === 'Dark' ? 'vs-dark' : 'vs'}`).waitFor();
  await code.open('gram.toy');
  await code.source.button('Show Passes').click();
  await code.pass('toy-to-affine').click();
  await shows(code.stage.tab, /toy-to-affine/);
  await code.source.click('* g');
  await save(code, `explorer-${theme.toLowerCase()}`);
}

async function main(): Promise<void> {
  const code = await Workbench.launch({
    files: { 'gram.toy': PROGRAM },
    viewport: { width: 1440, height: 640 },
    settings: {
      'breadcrumbs.enabled': false,
      'editor.fontSize': 13,
      'editor.lightbulb.enabled': 'off',
    },
  });
  try {
    await explorer(code, 'Light');
    await explorer(code, 'Dark');
    await code.pass('affine-loop-fusion').click();
    await code.press('Alt+d');
    await shows(code.stage.tab, /→ affine-loop-fusion/);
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

void main();
