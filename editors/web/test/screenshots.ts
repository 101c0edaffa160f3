// npm run screenshots: the pictures in docs/images. With a folder as its argument, it puts there
// one of every state instead, light and dark, wide and narrow.

import * as path from 'node:path';
import { ROOT } from '../scripts/folders';
import { serve } from '../scripts/serve';
import { fragment, launch, NARROW, Playground, WIDE, type Cases } from './playground';
import { LOG, MISMATCH, OUT_OF_BOUNDS } from './samples';

async function turnTo({ page }: Playground, pane: string): Promise<void> {
  const tab = page.locator(`#show-${pane}`);
  if (await tab.isVisible()) await tab.click();
}

const STATES: Cases = {
  async first(site) {
    await site.visit(fragment({ example: 'matmul' }));
    await site.run();
    await site.moveTo(5, 11);
    await site.sees('.hint', '2');
  },
  async problem(site) {
    await site.visit(fragment({ text: MISMATCH }));
    await site.sees('.fix', 'ranspose');
    await site.moveTo(3, 16);
    await site.press('Control+i');
    await site.sees('.cm-lsp-hover-tooltip', '2x3');
  },
  async completion(site) {
    await site.visit(fragment({ example: 'shapes' }));
    await site.moveTo(14, 9);
    await site.page.keyboard.type('t');
    await site.sees('.cm-completionInfo, .cm-completionLabel', 'tall');
  },
  async steps(site) {
    await site.visit(fragment({ example: 'chapters/3-rewrite', step: '3' }));
    await turnTo(site, 'stage');
  },
  async model(site) {
    await site.visit(fragment({ example: 'models/classifier', stage: 'toy-grad', step: '4' }));
    await site.run();
  },
  async refusal(site) {
    await site.visit(
      fragment({
        example: 'chapters/5-loops',
        stage: 'affine-loop-fusion',
        step: '1',
        view: 'diff',
      }),
    );
    await turnTo(site, 'stages');
    await site.page.locator('.refusal').first().click();
  },
  async graph(site) {
    await site.visit(fragment({ example: 'chapters/4-shapes', step: '3' }));
    await turnTo(site, 'stage');
    await site.graph.locator('.node.changed').first().click();
    await site.graph.locator('.node.linked').first().waitFor();
  },
  async pipeline(site) {
    await site.visit(fragment({ example: 'tiny' }));
    await turnTo(site, 'stages');
    await site.page.locator('#pipeline').fill('tiny-to-linalg,con');
  },
  async options(site) {
    await site.visit(fragment({ example: 'chapters/6-llvm', stage: 'affine-loop-tile' }));
    await site.press('Alt+o');
  },
  async fault(site) {
    await site.visit(fragment({ name: 'fault.mlir', text: OUT_OF_BOUNDS }));
    await site.run();
    await site.sees('#problems', 'Line 4');
  },
  async log(site) {
    await site.visit();
    await site.drop('passes.log', LOG);
    await site.openStage('canonicalize');
    await site.click('Diff');
    await site.settled();
  },
  async menu(site) {
    await site.visit(fragment({ example: 'hello' }));
    await site.append('// mine');
    await site.click('Examples');
  },
  async share(site) {
    await site.visit('#v=2');
    await site.click('Share');
    await site.sees('dialog[open]', 'Link');
  },
  async help(site) {
    await site.visit();
    await site.click('Help');
  },
  async embedded(site) {
    const width = Math.min(site.page.viewportSize()?.width ?? 0, 820);
    await site.page.setViewportSize({ width, height: 420 });
    await site.visit(fragment({ embed: '1', example: 'chapters/3-rewrite' }));
    await site.run();
  },
};

const host = await serve(0);
const browser = await launch();

async function shoot(
  state: string,
  colorScheme: 'light' | 'dark',
  viewport: typeof WIDE,
  file: string,
) {
  const site = await Playground.create(browser, host.address, { colorScheme, viewport });
  await STATES[state]?.(site);
  await site.page.screenshot({ path: file });
  if (site.complaints.length > 0) console.error(state, site.complaints);
  await site.page.context().close();
}

try {
  const [folder, ...chosen] = process.argv.slice(2);
  if (folder === undefined) {
    const [images, size] = [path.join(ROOT, 'docs/images'), { width: 1400, height: 620 }];
    await shoot('first', 'light', size, path.join(images, 'playground.png'));
    await shoot('steps', 'dark', size, path.join(images, 'playground-steps.png'));
  } else {
    for (const state of chosen.length > 0 ? chosen : Object.keys(STATES)) {
      for (const theme of ['light', 'dark'] as const) {
        await shoot(state, theme, WIDE, path.join(folder, `${state}-${theme}-wide.png`));
        await shoot(state, theme, NARROW, path.join(folder, `${state}-${theme}-narrow.png`));
      }
    }
  }
} finally {
  await browser.close();
  host.server.close();
}
