// Programs, workers and links that go wrong.

import assert from 'node:assert/strict';
import { deflateRawSync } from 'node:zlib';
import { fragment, type Cases } from './playground';
import { ENDLESS, OUT_OF_BOUNDS } from './samples';

const MARKUP = '<img src=x onerror=alert(1)><b id=planted>';

export const SURVIVING: Cases = {
  async 'an endless program is stopped, and a fault is shown on its line'(site) {
    await site.visit(fragment({ name: 'endless.mlir', text: ENDLESS }));
    await site.click('Run');
    await site.append('oops');
    await site.sees('#verdict', 'error');
    await site.click('Stop');
    await site.sees('#run-status', 'Stopped');
    await site.source.press('Control+a');
    await site.press('Delete');
    await site.append(OUT_OF_BOUNDS);
    assert.match(await site.run(), /index 4 is outside/);
    await site.sees('#problems', /Line 4.*index 4 is outside/);
  },

  async 'a server that dies in a run is started again, with the text, its undo and the stage'(
    site,
  ) {
    await site.visit(fragment({ name: 'endless.mlir', text: ENDLESS, stage: 'convert-to-llvm' }));
    await site.append('// mine');
    await site.click('Run');
    await site.page.workers()[0]?.evaluate(() => {
      setTimeout(() => reportError(new Error('a fault')));
    });
    await site.sees('#notice', /started again.*a fault/);
    await site.sees('#output', 'The compiler has stopped');
    await site.sees('#source-editor', '// mine');
    await site.source.press('Control+z');
    await site.append('func.func private @added()');
    await site.sees('#stage-editor', 'llvm.func @added');
    assert.doesNotMatch(await site.source.innerText(), /mine/);
    site.forgive(/a fault/);
  },

  async 'a server that cannot be loaded is given up, and can be tried again'(site) {
    const context = site.page.context();
    await context.route('**/toy-lsp.wasm', (route) => route.fulfill({ status: 503 }));
    await site.page.goto(site.address);
    await site.sees('#notice', /cannot run.*503/);
    await context.unrouteAll();
    await site.click('Try again');
    await site.sees('#stage-editor', 'toy.matmul');
    site.forgive(/503/);
  },

  async 'markup in a link stays text, and the policy bans what would get through'(site) {
    const { page } = site;
    const text = `# ${MARKUP} [a](javascript:alert(1)) ![b](b.png)\ndef main() {\n}\n`;
    await site.visit(fragment({ name: `../${MARKUP}`, pipeline: MARKUP, stage: MARKUP, text }));
    await site.sees('#caption.error', '<img');
    await site.moveTo(2, 6);
    await site.press('Control+i');
    await site.sees('.cm-lsp-hover-tooltip', MARKUP);
    assert.equal(await page.locator('#planted, main img, main a').count(), 0);
    assert.deepEqual(site.complaints, []);

    await page.goto(
      site.address +
        fragment({
          name: 'a.mlir',
          view: 'graph',
          text: `func.func @"${MARKUP}"() {\n  %a = arith.constant 1 : i32\n  return\n}`,
        }),
    );
    await site.graph.getByText('<img src=x').waitFor();
    await assert.rejects(page.addScriptTag({ content: 'document.title = 1' }), /Security Policy/);
    await assert.rejects(page.addStyleTag({ content: 'body { color: red }' }));
    site.forgive(/Content Security Policy/);
  },

  async 'a link that cannot be read says why, and leaves the work alone'(site) {
    const pack = (text: string) => deflateRawSync(text).toString('base64url');
    await site.visit();
    await site.append('# mine');
    for (const [hash, reason] of [
      ['#v=2&text=a', 'only format 1'],
      ['#%E0%A4%A', 'no format version'],
      [fragment({ example: 'constructor' }), 'no text'],
      [fragment({ z: pack(OUT_OF_BOUNDS).slice(0, 40) }), 'cut short'],
      [fragment({ z: pack(' '.repeat(8 << 20)) }), 'larger than 1 MiB'],
    ] as const) {
      await site.page.goto(site.address + hash);
      await site.sees('#notice', reason);
    }
    await site.sees('#source-editor', '# mine');
  },
};
