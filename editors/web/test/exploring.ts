// Stages, steps, diffs, the graph and pipelines.

import assert from 'node:assert/strict';
import { fragment, NARROW, type Cases } from './playground';
import { LOG } from './samples';

export const EXPLORING: Cases = {
  async 'each example of the menu has a note, opens at its stage, and is sound'(site) {
    const { page } = site;
    await site.follow(fragment({ example: 'hello' }));
    const stages = new Map<string, string>();
    const items = page.locator('#menu-items button:only-child:has(.detail:not(:empty))');
    await site.click('Examples');
    for (const item of await items.all()) {
      const name = await item.locator('.detail').innerText();
      await item.click();
      assert.doesNotMatch((await site.stageNames()).join(), /^$|llvm-ir|assembly/, name);
      assert.equal(await page.locator('#stage-list .failed').count(), 0, name);
      assert.doesNotMatch(await page.locator('#verdict').innerText(), /error/, name);
      assert.notEqual(await page.locator('#note-text').innerText(), '', name);
      stages.set(name, await page.locator('#stage-picker').inputValue());
      await site.click('Examples');
    }
    const chapters = [...stages.keys()].flatMap((name) => /^\d/.exec(name) ?? []);
    assert.equal(chapters.join(''), '234567');
    assert.deepEqual(
      ['5-loops.toy', 'tiny.mlir', 'hello.mlir', 'integers.mlir'].map((it) => stages.get(it)),
      ['toy-to-affine', 'tiny-to-linalg', 'hello-to-affine', 'convert-toy-to-arith'],
    );
  },

  async 'the source and the IR light each other up, and a typo leaves the stage in sight'(site) {
    await site.follow(fragment({ example: 'chapters/2-emit' }));
    await site.moveTo(3, 11);
    await site.sees('#stage-editor .linked', 'toy.transpose');
    await site.ir.getByText('toy.generic_call').click();
    await site.sees('#source-editor .linked', 'scale');
    assert.equal((await site.source.locator('.linked').allInnerTexts()).join(''), 'scale(a, 10)');

    assert.equal((await site.stageNames()).at(-1), 'convert-to-llvm');
    await site.openStage('toy-to-affine');
    await site.append('def');
    await site.sees('#caption', 'Out of date');
    await site.sees('#stage-editor', 'memref.alloc');
    await site.press('Control+z');
    await site.sees('#caption:not(.error)', /Lowers/);
    await site.click('Get LLVM IR and assembly');
    await site.sees('dialog[open]', '-emit=llvm');
  },

  async 'the keys go through steps, whose diffs show only the change, and to a refusal'(site) {
    await site.follow(fragment({ example: 'chapters/3-rewrite', stage: 'input', step: '' }));
    await site.page.locator('#pipeline').focus();
    await site.press('Tab', 'Tab', 'ArrowDown', 'ArrowDown', 'ArrowRight');
    await site.sees('#stage-list .step', '3. cancel-transposes');
    await site.press('ArrowDown', 'n', 'Alt+n');
    await site.sees('#caption', /Step 3 of 6.*transpose\(transpose\(x\)\) is x/);
    assert.match(await site.ir.locator('.cm-changedLine').innerText(), /^\s*toy\.print %2/);
    await site.press('n');
    await site.sees('#caption', 'Step 4');
    // The erased constant renumbers every value after it.
    assert.equal(await site.ir.locator('.cm-deletedLine').count(), 1);
    assert.equal(await site.ir.locator('.cm-changedText').count(), 0);

    await site.choose(/5\. Lowering/);
    await site.openStage('affine-loop-fusion');
    await site.press('s');
    await site.page.locator('.refusal', { hasText: '2x3 is read as 6' }).click();
    assert.equal((await site.source.locator('.linked').allInnerTexts()).join(''), 'a * a + a');
  },

  async 'the graph is loaded on demand, is linked with the source, and can be saved'(site) {
    const fetched: string[] = [];
    site.page.on('request', (request) => fetched.push(request.url()));
    await site.visit(fragment({ example: 'matmul' }));
    assert.doesNotMatch(fetched.join(), /graph/);
    await site.click('Graph');
    await site.graph.locator('.node', { hasText: 'toy.matmul' }).click();
    await site.sees('#source-editor .linked', 'matmul');
    await site.moveTo(5, 4);
    await site.graph.locator('.node.linked', { hasText: 'toy.print' }).waitFor();
    const save = site.page.frameLocator('#graph').getByText('Save as SVG');
    assert.match((await site.download(() => save.click())).text, /<svg[^]*toy\.matmul/);
  },

  async 'a pipeline is completed, refused, given options, and taken up by an edited stage'(site) {
    const box = site.page.locator('#pipeline');
    await site.follow(fragment({ example: 'chapters/5-loops' }));
    await site.page.getByLabel('Optimize').uncheck();
    assert.ok(!(await site.stageNames()).includes('affine-loop-fusion'));
    await box.fill('frobnicate');
    await site.press('Enter');
    await site.sees('#caption.error', 'frobnicate');
    await box.fill('toy-shape-inference,toy-to-affine,affine-loop-unr');
    await site.press('Enter', 'Enter');
    assert.equal(
      (await site.stageNames()).join(),
      'input,toy-shape-inference,toy-to-affine,affine-loop-unroll',
    );

    await site.openStage('affine-loop-unroll');
    await site.press('o');
    await site.page.keyboard.type('unroll-factor=3\n');
    await site.sees('#stage-list .detail', '{unroll-factor=3}');
    await site.openStage('toy-to-affine');
    await site.click('Edit');
    await site.sees('#file-name', 'toy-to-affine.mlir');
    assert.equal(await box.inputValue(), 'affine-loop-unroll{unroll-factor=3}');
    assert.match(await site.run(), /^1\.0+ 5\.0+ 11\.0+/);
  },

  async 'a dropped log opens as stages, and closing it brings the source back'(site) {
    await site.follow(fragment({ example: 'matmul' }));
    await site.append('# mine');
    await site.drop('passes.log', LOG);
    await site.sees('#log-name', 'passes.log');
    assert.deepEqual(await site.stageNames(), ['cse', 'canonicalize']);
    await site.openStage('canonicalize');
    await site.sees('#stage-editor', 'arith.addi %arg0, %arg0');
    await site.page.locator('#chooser').setInputFiles({
      name: 'other.mlir',
      mimeType: 'text/plain',
      buffer: Buffer.from(LOG.replace('CSE (cse)', 'Inliner (inline)')),
    });
    await site.sees('#log-name', 'other.mlir');
    assert.deepEqual(await site.stageNames(), ['inline', 'canonicalize']);
    await site.click('Close the log');
    await site.sees('#source-editor', '# mine');
    await site.sees('#stage-editor', 'toy.matmul');
  },

  async 'a narrow screen shows one pane at a time, and the colours can be chosen'(site) {
    const { page } = site;
    await site.reset();
    await page.setViewportSize(NARROW);
    await page.emulateMedia({ colorScheme: 'dark' });
    await site.visit();
    assert.ok(!(await site.ir.isVisible()));
    await site.click('Stages');
    await site.openStage('toy-to-affine');
    await site.sees('#stage-editor', 'memref.alloc');
    assert.ok(!(await site.source.isVisible()));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), NARROW.width);

    const paper = () =>
      page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    assert.notEqual(await paper(), 'rgb(255, 255, 255)');
    await site.click('Light or dark');
    await page.reload();
    assert.equal(await paper(), 'rgb(255, 255, 255)');
  },
};
