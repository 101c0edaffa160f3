// Drives the built site in Chromium, as a user would.

import * as fs from 'node:fs';
import * as path from 'node:path';
import {
  chromium,
  type Browser,
  type BrowserContextOptions,
  type Locator,
  type Page,
} from 'playwright-core';

const PATIENCE_MS = 30_000;

export const WIDE = { width: 1400, height: 760 };
export const NARROW = { width: 390, height: 780 };

export function launch(): Promise<Browser> {
  const executablePath = (process.env.PATH ?? '')
    .split(path.delimiter)
    .map((folder) => path.join(folder, 'chromium'))
    .find((file) => fs.existsSync(file));
  if (!executablePath) throw new Error('chromium is not on PATH');
  const args = ['--disable-gpu', '--disable-quic', '--disable-lcd-text'];
  return chromium.launch({ executablePath, args });
}

export function fragment(fields: Record<string, string>): string {
  return `#${new URLSearchParams({ v: '1', ...fields }).toString()}`;
}

/** Tests by their names. */
export type Cases = Record<string, (site: Playground) => Promise<void>>;

export class Playground {
  /** Uncaught errors, breaches of the policy, and requests to other hosts. */
  complaints: string[] = [];
  readonly source: Locator;
  readonly ir: Locator;

  constructor(
    readonly page: Page,
    readonly address: string,
  ) {
    this.source = page.locator('#source-editor .cm-content');
    this.ir = page.locator('#stage-editor .cm-content');
    page.on('pageerror', ({ message }) => this.complaints.push(message));
    page.on('console', (message) => {
      const isOfIcon = message.location().url.endsWith('/favicon.ico'); // wanted after `leave`
      if (message.type() === 'error' && !isOfIcon) this.complaints.push(message.text());
    });
    page.on('request', (request) => {
      const isForeign = request.url().startsWith('http') && !request.url().startsWith(address);
      if (isForeign) this.complaints.push(request.url());
    });
  }

  /** With a storage of its own. */
  static async create(browser: Browser, address: string, options: BrowserContextOptions = {}) {
    const context = await browser.newContext({ viewport: WIDE, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    return new Playground(await context.newPage(), address);
  }

  get graph(): Locator {
    return this.page.frameLocator('#graph').locator('#canvas');
  }

  /** As if the browser had never been here. */
  async reset(): Promise<void> {
    await this.leave();
    await this.page.evaluate(() => [localStorage, sessionStorage].forEach((it) => it.clear()));
    await this.page.setViewportSize(WIDE);
    await this.page.emulateMedia({ colorScheme: 'light' });
    this.complaints = [];
  }

  /** To a file of the same origin, which spares the browser a new process. */
  async leave(): Promise<void> {
    await this.page.goto(`${this.address}icon.svg`);
  }

  async visit(hash = ''): Promise<void> {
    if (!this.page.url().endsWith('.svg')) await this.leave();
    await this.page.goto(this.address + hash);
    await this.settled();
  }

  /** Like `visit`, but quicker: a page that is loaded only follows the link. */
  async follow(hash: string): Promise<void> {
    if (!this.page.url().startsWith(this.address) || this.page.url().endsWith('.svg'))
      return this.visit(hash);
    await this.press('Escape');
    await this.page.evaluate(() => (document.title = ''));
    await this.page.goto(this.address + hash);
    await this.page.waitForFunction(() => document.title);
    await this.settled();
  }

  async settled(): Promise<void> {
    await this.page.locator('#stage[aria-busy=false]').waitFor({ state: 'attached' });
  }

  async sees(selector: string, hasText: string | RegExp): Promise<void> {
    await this.page.locator(selector, { hasText }).first().waitFor();
  }

  async click(name: string | RegExp): Promise<void> {
    await this.page.getByRole('button', { name, exact: true }).click();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Lines and columns count from 1. */
  async moveTo(line: number, column: number): Promise<void> {
    await this.source.focus();
    await this.press('Control+Alt+g');
    await this.page.locator('#source-editor [name=line]').fill(`${line}:${column - 1}`);
    await this.press('Enter');
  }

  async append(text: string): Promise<void> {
    await this.source.focus();
    await this.press('Control+End');
    await this.page.keyboard.insertText(text);
  }

  /** Takes back the complaints about what a test has done on purpose. */
  forgive(expected: RegExp): void {
    this.complaints = this.complaints.filter((each) => !expected.test(each));
  }

  async choose(item: RegExp): Promise<void> {
    await this.click('Examples');
    await this.click(item);
    await this.settled();
  }

  async download(act: () => Promise<void>): Promise<{ name: string; text: string }> {
    const [file] = await Promise.all([this.page.waitForEvent('download'), act()]);
    return { name: file.suggestedFilename(), text: fs.readFileSync(await file.path(), 'utf8') };
  }

  async openStage(id: string): Promise<void> {
    await this.page.locator('#stage-list .name').getByText(id, { exact: true }).click();
    await this.settled();
  }

  async stageNames(): Promise<string[]> {
    await this.settled();
    return this.page.locator('#stage-list .stage .name').allTextContents();
  }

  async run(): Promise<string> {
    await this.click('Run');
    await this.sees('#run-status', /Finished|Exit code|Failed/);
    return this.page.locator('#output-text').innerText();
  }

  async drop(name: string, text: string): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([file.text], file.name));
        return transfer;
      },
      { name, text },
    );
    await this.source.dispatchEvent('drop', { dataTransfer });
  }
}
