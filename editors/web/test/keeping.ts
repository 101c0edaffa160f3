// Links, drafts, files and the embedded form.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { inflateRawSync } from 'node:zlib';
import { fragment, Playground, type Cases } from './playground';

const TEXT = '# größe 🙂 & 100%\ndef main() {\n  print(transpose(transpose([[1, 2]])));\n}\n';

export const KEEPING: Cases = {
  async 'a shared link holds the text, the pipeline, the stage and the step'(site) {
    const fields = {
      name: 'a b.toy',
      pipeline: 'cse,canonicalize',
      stage: 'canonicalize',
      step: '1',
      view: 'diff',
    };
    await site.visit(fragment({ ...fields, text: TEXT }));
    await site.click('Share');
    await site.sees('dialog[open]', 'Link');
    const { hash } = new URL(await site.page.locator('#link').inputValue());
    const { z = '', ...rest } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
    assert.deepEqual(rest, { v: '1', ...fields });
    assert.equal(inflateRawSync(Buffer.from(z, 'base64url')).toString(), TEXT);

    await site.visit(hash);
    await site.sees('#caption', 'transpose(transpose(x)) is x');
    assert.deepEqual(await site.stageNames(), ['input', 'cse', 'canonicalize']);
    assert.deepEqual(await site.download(() => site.click('Save')), {
      name: 'a b.toy',
      text: TEXT,
    });
  },

  async 'work survives a reload, a link, and another tab that edits the same draft'(site) {
    const { page, address } = site;
    await site.visit(fragment({ example: 'matmul' }));
    await site.openStage('cse');
    await site.append('# first');
    await page.reload();
    await site.sees('#source-editor', '# first');
    await site.sees('#stage-list [aria-selected=true]', 'cse');

    const other = new Playground(await page.context().newPage(), address);
    await other.visit();
    await other.append(' there');
    await other.choose(/2\. Emitting/);
    await other.page.close();
    await site.append(' here');
    await page.goto(address + fragment({ name: 'matmul.toy', text: '# linked' }));
    await site.sees('#source-editor', '# linked');
    await site.append(' and changed');

    const endings = [];
    for (const at of [0, 1, 2]) {
      await site.click('Examples');
      await page.locator('#menu-items li:has(.icon) > :first-child').nth(at).click();
      endings.push(await site.source.locator('.cm-line').last().innerText());
    }
    assert.deepEqual(endings.sort(), ['# first here', '# first there', '# linked and changed']);
  },

  async 'a file opens as Windows saves it, and a wrong one is refused'(site) {
    await site.visit();
    await site.drop('Mine.TOY', `\ufeff${TEXT.replaceAll('\n', '\r\n')}`);
    await site.sees('#file-name', 'Mine.toy');
    await site.sees('#verdict', 'No problems');
    await site.drop('photo.png', 'PNG');
    await site.sees('#notice', 'photo.png cannot be opened');
    assert.equal((await site.download(() => site.press('Control+s'))).text, TEXT);
  },

  async 'with a full storage it works, and says that it cannot keep the work'(site) {
    await site.visit();
    await site.page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new Error('full');
      };
    });
    await site.append('# mine');
    await site.sees('#notice', 'cannot keep your work');
    assert.match(await site.run(), /^58/);
  },

  async 'the compact form works in a page of another origin, apart from the drafts'(site) {
    const { page } = site;
    await site.visit(fragment({ text: TEXT }));
    await site.click('Share');
    await site.sees('dialog[open]', 'Link');
    const html = `<link rel="icon" href="data:,">${await page.locator('#embed').inputValue()}`;
    const course = createServer((_, response) =>
      response.setHeader('Content-Type', 'text/html').end(html),
    );
    await once(course.listen(0, '127.0.0.1').unref(), 'listening');
    const address = `http://127.0.0.1:${(course.address() as AddressInfo).port}/`;
    await page.goto(address);
    assert.deepEqual(site.complaints.splice(0), [address]);

    const frame = page.frameLocator('iframe');
    await frame.locator('#stage-editor', { hasText: 'toy.transpose' }).waitFor();
    assert.ok(!(await frame.locator('#stage-list').isVisible()));
    await frame.locator('#source-editor .cm-content').press('Control+a');
    await site.press('Delete');
    await page.keyboard.insertText('def main() { print(7); }');
    await frame.locator('#run').click();
    await frame.locator('#output-text', { hasText: '7.0' }).waitFor();
    await frame.locator('#reset').click();
    await frame.locator('#source-editor', { hasText: 'größe' }).waitFor();
    assert.equal(await frame.locator('body').evaluate(() => localStorage.length), 0);
    course.close();
  },
};
