// The browser's side of tests/bench/playground.py. Its first line of output has the files that a
// first visit needs; then it answers each line of edits with a line of their times.

import { build } from 'esbuild';
import * as path from 'node:path';
import { createInterface } from 'node:readline';
import { WEB } from '../scripts/folders';
import { serve } from '../scripts/serve';
import { launch, Playground } from './playground';

// Only a page that is isolated so has a clock finer than a tenth of a millisecond.
const host = await serve(0, {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
});
const browser = await launch();
try {
  const site = await Playground.create(browser, host.address);
  const { page } = site;
  // It is held back, so diagnostics that needed it would never come.
  await page.context().route('**/toyc.wasm', () => undefined);
  await page.goto(host.address);
  await site.sees('#verdict', 'No problems');
  console.log(JSON.stringify(host.sent));

  await page.goto(`${host.address}notices.txt`);
  const { outputFiles } = await build({
    entryPoints: [path.join(WEB, 'test/bench-page.ts')],
    bundle: true,
    globalName: 'bench',
    write: false,
  });
  for await (const line of createInterface(process.stdin)) {
    const script = `(() => { ${outputFiles[0]?.text ?? ''}; return bench.timeEdits(${line}); })()`;
    console.log(JSON.stringify(await page.evaluate(script)));
  }
} finally {
  await browser.close();
  host.server.close();
}
