import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from '@playwright/test';
import { PASSWORD } from '#tests/support/api-client.ts';
import { scratchDirectory } from '#tests/support/data-directory.ts';
import { freePort, startDisplay, startProgram, type Program } from './programs.ts';
import { openSession, type Session } from './webdriver.ts';

const BROWSER = fileURLToPath(new URL('browser.js', import.meta.url));

const fieldNamed = (label: string) =>
  `//*[@aria-label="${label}" or @id=//label[normalize-space(translate(., "*", ""))="${label}"]/@for]`;

/** A real WebKit on a screen of its own, with a profile on disk, which outlives a restart. */
export class WebKitDevice {
  private session!: Session;
  private programs: Program[] = [];
  private earlierOutput = '';

  private constructor(
    private readonly url: string,
    private readonly profile: string,
    private readonly display: Awaited<ReturnType<typeof startDisplay>>,
  ) {}

  static async create(url: string) {
    return new WebKitDevice(url, await scratchDirectory(), await startDisplay());
  }

  async launch() {
    const inspector = `127.0.0.1:${await freePort()}`;
    const env = {
      PATH: process.env.PATH,
      HOME: this.profile,
      LANG: 'C.UTF-8',
      LANGUAGE: 'en_US',
      TZ: 'UTC',
      DISPLAY: this.display.name,
      NO_AT_BRIDGE: '1',
      WEBKIT_DISABLE_COMPOSITING_MODE: '1',
      WEBKIT_INSPECTOR_SERVER: inspector,
    };
    const browser = await startProgram('gjs', [BROWSER, this.profile], { env, detached: true });
    this.programs.push(browser);
    await browser.printed(/^ready$/m);

    const port = await freePort();
    this.programs.push(await startProgram('WebKitWebDriver', [`--port=${port}`, `--target=${inspector}`]));
    const driverUrl = `http://127.0.0.1:${port}`;
    // It prints nothing when it begins to listen.
    await expect(() => fetch(`${driverUrl}/status`)).toPass({ timeout: 30_000 });
    this.session = await openSession(driverUrl);
  }

  /** With no chance to save anything, as when an iPad closes an app. */
  private async kill() {
    for (const program of this.programs) await program.stop('SIGKILL');
    this.earlierOutput = this.output();
    this.programs = [];
  }

  async restart() {
    await this.kill();
    // Without the HTTP cache, only the service worker can open the app offline.
    await rm(join(this.profile, 'cache/WebKitCache'), { recursive: true });
    await this.launch();
  }

  /** WebKit writes a registration down a moment after the worker has started. */
  async hasStoredWorker() {
    const directory = join(this.profile, 'data/serviceworkers');
    for (const name of await readdir(directory).catch(() => [])) {
      if (name.includes('.sqlite') && (await readFile(join(directory, name))).includes('/sw.js')) return true;
    }
    return false;
  }

  async dispose() {
    await this.kill();
    await this.display.stop();
    await rm(this.profile, { recursive: true, force: true });
  }

  /** What the browser and its pages' consoles have printed. */
  output() {
    return this.earlierOutput + this.programs.map((program) => program.output()).join('');
  }

  /** WebKit also logs as an error each request that leaving a page cuts short. */
  pageErrors() {
    return this.output().match(/CONSOLE (JS|SECURITY) ERROR (?!Fetch API cannot load).*/g) ?? [];
  }

  goto(path: string) {
    return this.session.goto(this.url + path);
  }

  back() {
    return this.session.back();
  }

  async signIn() {
    await this.goto('/');
    await this.fill({ Password: PASSWORD });
    await this.press('Access Admin Dashboard');
    await this.expectSyncState().toBe('Synced');
  }

  async fill(values: Record<string, string>) {
    for (const [label, value] of Object.entries(values)) await this.session.type(fieldNamed(label), value);
  }

  /** WebDriver does not wait for an element to be uncovered, and the app covers the spot of the last tap for a moment. */
  async click(xpath: string) {
    const isOnTop = (path: string) => {
      const element = document.evaluate(path, document).iterateNext() as Element | null;
      if (!element) return false;
      element.scrollIntoView({ block: 'center' });
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    await expect.poll(() => this.session.evaluate(isOnTop, xpath), xpath).toBe(true);
    await this.session.click(xpath);
  }

  press(name: string) {
    return this.click(`//*[self::button or self::a][normalize-space()="${name}"][not(@disabled)]`);
  }

  textOf(selector: string) {
    return this.session.evaluate(
      (css) => document.querySelector<HTMLElement>(css)?.innerText ?? '',
      selector,
    );
  }

  expectText(selector: string) {
    return expect.poll(() => this.textOf(selector));
  }

  expectSyncState() {
    return this.expectText('[aria-label="Sync state"]');
  }
}
