// VS Code in Chromium, used through the keyboard and the mouse as a person would.

import assert from 'node:assert/strict';
import * as path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  chromium,
  type Browser,
  type FrameLocator,
  type Locator,
  type Page,
} from 'playwright-core';
import { CodeServer, findProgram, type Settings } from './code-server';

// Generous, since it only passes in full when a test fails.
const PATIENCE_MS = 30_000;

// Every scenario needs this, and the palette takes several times as long as a key.
const DISCARD = { key: 'F6', command: 'workbench.action.revertAndCloseActiveEditor' };

export interface Setup {
  files: Record<string, string>;
  settings?: Settings;
  isRestricted?: boolean;
  viewport?: { width: number; height: number };
}

/** Waits until a check passes, or throws its last failure. */
export async function eventually(check: () => Promise<void> | void): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

/** The text of all that a locator matches, a line each. The editor draws no-break spaces. */
export async function textOf(locator: Locator): Promise<string> {
  const texts = await locator.filter({ visible: true }).allTextContents();
  return texts.join('\n').replace(/[\u00a0\u200a]/g, ' ');
}

/** One group of editors: the source's or the stage's. */
export class Group {
  constructor(readonly root: Locator) {}

  get tab(): Locator {
    return this.root.locator('.tab.active .label-name');
  }

  get tabs(): Locator {
    return this.root.locator('.tab .label-name');
  }

  get lines(): Locator {
    return this.root.locator('.view-lines > .view-line');
  }

  get lenses(): Locator {
    return this.root.locator('.codelens-decoration');
  }

  /** A reopened file first shows dead lenses, and an edit kills them again until they are renewed. */
  async clickLens(title: RegExp): Promise<void> {
    await this.lenses.getByRole('button').filter({ hasText: title }).click({ delay: 50 });
  }

  button(name: string): Locator {
    return this.root.locator('.editor-actions').getByRole('button', { name });
  }

  /** A point in the first character of `text`, where it is first drawn. */
  private async pointAt(text: string): Promise<[number, number]> {
    const line = this.lines.filter({ hasText: text }).first();
    return line.evaluate((element, wanted): [number, number] => {
      let offset = element.textContent.replaceAll('\u00a0', ' ').indexOf(wanted);
      const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (walker.nextNode() && offset >= (walker.currentNode as Text).length) {
        offset -= (walker.currentNode as Text).length;
      }
      const range = document.createRange();
      range.setStart(walker.currentNode, offset);
      range.setEnd(walker.currentNode, offset + 1);
      const box = range.getBoundingClientRect();
      return [box.left + box.width / 4, box.top + box.height / 2];
    }, text);
  }

  /** Puts the cursor just before `text`. Lenses and hints move it as they arrive, hence the check. */
  async click(text: string): Promise<void> {
    const page = this.root.page();
    await eventually(async () => {
      await page.keyboard.press('Escape'); // for a hover that covers it
      await page.mouse.click(...(await this.pointAt(text)));
      await page.evaluate(() => new Promise(requestAnimationFrame));
      const [x, y] = await this.pointAt(text);
      const [cursor] = await this.root.locator('.monaco-editor.focused .cursor').all();
      const box = await cursor?.boundingBox();
      assert.ok(box && Math.hypot(box.x - x, box.y + box.height / 2 - y) < 6, `missed '${text}'`);
    });
  }

  /** The lines on which the linked highlight is drawn, from the top. */
  linkedLines(): Promise<string[]> {
    return this.root.evaluate((root) => {
      const top = (element: Element) => Math.round(element.getBoundingClientRect().top);
      const marks = [
        ...root.querySelectorAll('.view-overlays [class*="TextEditorDecorationType"]'),
      ];
      const tops = marks.filter((mark) => getComputedStyle(mark).borderStyle === 'solid').map(top);
      return [...root.querySelectorAll('.view-lines > .view-line')]
        .filter((line) => tops.includes(top(line)))
        .sort((a, b) => top(a) - top(b))
        .map((line) => line.textContent.replaceAll('\u00a0', ' ').trim());
    });
  }
}

export class Workbench {
  readonly groups: Locator;
  readonly source: Group;
  readonly stage: Group;

  private constructor(
    readonly server: CodeServer,
    private readonly browser: Browser,
    readonly page: Page,
  ) {
    const groups = (this.groups = page.locator('.editor-group-container'));
    this.source = new Group(groups.nth(0));
    this.stage = new Group(groups.nth(1));
  }

  static async launch({ files, settings, isRestricted, viewport }: Setup): Promise<Workbench> {
    const server = new CodeServer();
    let browser: Browser | undefined;
    try {
      for (const [name, text] of Object.entries(files)) server.write(name, text);
      server.configure(settings ?? {});
      server.write('../data/User/keybindings.json', JSON.stringify([DISCARD]));
      const address = await server.start(isRestricted ? [] : ['--disable-workspace-trust']);
      browser = await chromium.launch({
        executablePath: findProgram('chromium'),
        args: ['--disable-gpu', '--disable-quic', '--disable-lcd-text'],
      });
      const page = await browser.newPage({ viewport: viewport ?? { width: 1400, height: 760 } });
      page.setDefaultTimeout(PATIENCE_MS);
      await page.route(
        (url) => url.hostname !== '127.0.0.1',
        (route) => route.abort(),
      );
      await page.goto(address);
      await page
        .locator('.explorer-item')
        .first()
        .waitFor({ timeout: 4 * PATIENCE_MS });
      return new Workbench(server, browser, page);
    } catch (error) {
      await browser?.close();
      await server.stop();
      throw error;
    }
  }

  get sidebarRows(): Locator {
    return this.page.locator('.sidebar .monaco-list-row');
  }

  /** The line above the list of passes. */
  get passHeading(): Locator {
    return this.page.locator('.sidebar .message');
  }

  /** The page of the graph's webview. */
  get graph(): FrameLocator {
    return this.page.frameLocator('iframe.webview').frameLocator('#active-frame');
  }

  get statusBar(): Locator {
    return this.page.locator('.statusbar');
  }

  get tabs(): Locator {
    return this.groups.locator('.tab .label-name');
  }

  get output(): Locator {
    return this.page.locator('.panel .view-line');
  }

  /** The counts of errors and of warnings. */
  get problems(): Locator {
    return this.page.locator('[id="status.problems"]');
  }

  get notifications(): Locator {
    return this.page.locator('.notification-toast .notification-list-item-message');
  }

  pass(name: string): Locator {
    return this.sidebarRows.filter({ has: this.page.getByText(name, { exact: true }) }).first();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async type(text: string): Promise<void> {
    await this.page.keyboard.type(text);
  }

  /** Clicks the entry of the open quick pick that has this label. */
  async pick(label: string): Promise<void> {
    const list = this.page.locator('.quick-input-list');
    await list.getByText(label, { exact: true }).first().click();
  }

  /** Clicks an entry of the open menu of code actions. */
  async chooseAction(title: RegExp): Promise<void> {
    const action = this.page.locator('.action-widget .monaco-list-row').filter({ hasText: title });
    // The menu ignores the mouse until it has moved.
    await action.first().hover({ force: true });
    await action.first().click();
  }

  /** Runs a command from the palette, by its full title. */
  async command(title: string): Promise<void> {
    await this.press('F1');
    await this.page.locator('.quick-input-box input').fill(`>${title}`);
    await this.pick(title);
  }

  /** A click on the icon of a view that is open would close it. */
  private async showView(name: RegExp): Promise<void> {
    const icon = this.page.locator('.activitybar').getByRole('tab', { name });
    if ((await icon.getAttribute('aria-expanded')) !== 'true') await icon.click();
  }

  showPassList(): Promise<void> {
    return this.showView(/^Toy/);
  }

  /** A file's row in the Explorer, which is brought into view. */
  async file(name: string): Promise<Locator> {
    await this.showView(/^Explorer/);
    return this.page.locator('.explorer-item').getByText(name, { exact: true });
  }

  /** Opens a file where the focus is. */
  async quickOpen(name: string): Promise<void> {
    await this.press('Control+P');
    await this.page.getByPlaceholder('Search files by name').fill(name);
    await this.pick(name);
  }

  /** Answers the dialog that asks for a name. */
  async answerFileDialog(name: string): Promise<void> {
    const box = this.page.locator('.quick-input-widget');
    // It fills in its own proposal once it has listed the folder.
    await box.getByText('dumps', { exact: true }).waitFor();
    await box.locator('.quick-input-box input').fill(path.join(this.server.workspace, name));
    await box.getByRole('button', { name: 'OK' }).click();
  }

  async reload(): Promise<void> {
    const loaded = this.page.waitForEvent('load');
    await this.command('Developer: Reload Window');
    await loaded;
    // It is a whole start of the editor, the extension and the server, whose lenses come last.
    await this.source.lenses.first().waitFor({ timeout: 4 * PATIENCE_MS });
  }

  /** Closes everything else, unsaved edits too, and opens a file from the Explorer. */
  async openAlone(name: string): Promise<void> {
    await this.press('Escape');
    if ((await this.tabs.count()) > 0) {
      // Unlike closing, this never asks, however recent the last edit is.
      for (const group of [this.stage, this.source]) {
        for (let left = await group.tabs.count(); left > 0; left--) {
          const before = await this.tabs.count();
          await group.tab.click();
          await this.press(DISCARD.key);
          await eventually(async () => assert.ok((await this.tabs.count()) < before));
        }
      }
    }
    await (await this.file(name)).dblclick();
    await this.source.root.locator('.monaco-editor.focused').waitFor();
  }

  /** The same, and waits for the server: its lenses move the lines when they come. */
  async open(name: string): Promise<void> {
    await this.openAlone(name);
    await this.source.lenses.getByRole('button').filter({ hasText: /Run/ }).waitFor();
  }

  async hover(group: Group, text: string): Promise<Locator> {
    await group.click(text);
    await this.press('Control+K', 'Control+I');
    return this.page.locator('.monaco-hover');
  }

  /** Leaves a picture of the window behind when the steps fail. */
  async watch(name: string, steps: () => Promise<void>): Promise<void> {
    try {
      await steps();
    } catch (error) {
      const picture = path.join(__dirname, 'failures', `${name.replace(/\W+/g, '-')}.png`);
      await this.page.screenshot({ path: picture });
      console.log(`The window at the failure: ${picture}`);
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.browser.close();
    await this.server.stop();
  }
}
