// Tests that share one running editor, and what they assert with.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import type { Locator } from 'playwright-core';
import { eventually, textOf, Workbench, type Setup } from './workbench';

export type Scenario = (name: string, steps: (code: Workbench) => Promise<void>) => void;

export function editorSuite(setup: Setup): Scenario {
  let code: Workbench | undefined;
  before(async () => {
    code = await Workbench.launch(setup);
  });
  after(() => code?.close());
  return (name, steps) => {
    test(name, async () => {
      const running = code;
      assert.ok(running);
      await running.watch(name, () => steps(running));
    });
  };
}

export function shows(locator: Locator, pattern: RegExp): Promise<void> {
  return eventually(async () => assert.match(await textOf(locator), pattern));
}

export function lacks(locator: Locator, pattern: RegExp): Promise<void> {
  return eventually(async () => assert.doesNotMatch(await textOf(locator), pattern));
}
