// The playground in Chromium. One tab serves all the tests, since a new one takes as long as a test.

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
const site = await Playground.create(browser, host.address);

after(async () => {
  await browser.close();
  host.server.close();
});

for (const [name, act] of Object.entries({ ...EDITING, ...EXPLORING, ...KEEPING, ...SURVIVING })) {
  test(name, async () => {
    site.complaints = [];
    if (name in KEEPING || name in SURVIVING) await site.reset();
    await act(site);
    assert.deepEqual(site.complaints, []);
  });
}
