// The source's editor.

import assert from 'node:assert/strict';
import { fragment, type Cases } from './playground';
import { MISMATCH } from './samples';

export const EDITING: Cases = {
  async 'it opens on a program that runs, and whose note leads to an error and its fix'(site) {
    await site.visit();
    await site.sees('.hint', '[[58, 64], [139, 154]]');
    await site.sees('#source-editor .tok-keyword', 'def');
    await site.sees('#source-editor .semantic-function', 'matmul');
    assert.match(await site.run(), /^58\.0+ 64\.0+\s+139\.0+ 154\.0+\s*$/);
    await site.moveTo(4, 9);
    await site.press('Delete', '2', 'ArrowRight', 'ArrowRight', 'Delete', '3');
    await site.sees('#problems', /Line 5.*cannot multiply/);
    await site.sees('.cm-lintRange-error', 'matmul');
    await site.click(/Transpose the second/);
    await site.sees('#verdict', 'No problems');
    await site.sees('#source-editor .cm-line', 'matmul(a, transpose(b))');
  },

  async 'fixes, hover, rename, completion and Run need only the keyboard'(site) {
    await site.follow(fragment({ text: MISMATCH }));
    await site.source.focus();
    await site.press('F8', 'Control+.');
    await site.sees('.actions button', 'Transpose the first');
    await site.press('ArrowDown', 'Enter');
    await site.sees('#source-editor .cm-line', 'matmul(transpose(a), a)');

    await site.moveTo(2, 7);
    await site.press('Control+i');
    await site.sees('.cm-lsp-hover-tooltip', 'tensor<2x3xf64>');
    await site.press('Escape', 'F2');
    await site.page.keyboard.type('grid\n');
    await site.sees('#source-editor .cm-line', 'matmul(transpose(grid), grid)');

    await site.press('End', 'Enter');
    await site.page.keyboard.type('print(gri');
    await site.sees('.cm-tooltip-autocomplete', /grid.*2.*3/);
    await site.press('Escape');
    await site.page.keyboard.type('d);');
    await site.press('Control+Enter');
    await site.sees('#output-text', /^1\.0+ 2\.0+ 3\.0+[^]*17\.0+ 22\.0+ 27\.0+/);
  },

  async 'hints follow the chosen instance of a generic function'(site) {
    await site.follow(fragment({ example: 'chapters/4-shapes', view: 'ir' }));
    await site.sees('.hint', '-> <2, 3>');
    await site.click(/1 of 2/);
    await site.sees('.hint', '-> <3, 2>');
    await site.moveTo(3, 3);
    await site.press('Control+;');
    await site.sees('.hint', '-> <2, 3>');
  },
};
