// The playground in Chromium. One browser and one build serve all the tests.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { serve } from '../scripts/serve';
import { EDITING } from './editing';
import { EXPLORING } from './exploring';
import { KEEPING } from './keeping';
import { launch, Playground } from './playground';
import { SURVIVING } from './surviving';

const host = await serve(0);
const browser = await launch();

after(async () => {
  await browser.close();
  host.server.close();
});

for (const [name, act] of Object.entries({ ...EDITING, ...EXPLORING, ...KEEPING, ...SURVIVING })) {
  test(name, async () => {
    const site = await Playground.create(browser, host.address);
    try {
      await act(site);
      assert.deepEqual(site.complaints, []);
    } finally {
      await site.page.context().close();
    }
  });
}
