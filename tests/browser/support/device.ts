import { rm } from 'node:fs/promises';
import { AxeBuilder } from '@axe-core/playwright';
import { chromium, expect, type BrowserContext, type Page } from '@playwright/test';
import { PASSWORD } from '#tests/support/api-client.ts';
import { scratchDirectory } from '#tests/support/data-directory.ts';
import { findBrowser } from '../../../.scripts/find-browser.js';

export const SIZES = {
  landscape: { width: 1180, height: 820 },
  portrait: { width: 820, height: 1180 },
  phone: { width: 390, height: 844 },
};

export type DeviceOptions = Parameters<typeof chromium.launchPersistentContext>[1];

/** For a test of what only the whole browser has, such as installing the app or a permission prompt. */
export const WHOLE_BROWSER = { executablePath: findBrowser() };

/** A real Chromium with a profile on disk, which outlives a restart. */
export class Device {
  context!: BrowserContext;
  page!: Page;
  readonly pageErrors: string[] = [];

  private constructor(
    readonly url: string,
    readonly profile: string,
    private readonly options: DeviceOptions,
  ) {}

  static async open(url: string, options: DeviceOptions = {}) {
    const device = new Device(url, await scratchDirectory(), options);
    await device.launch();
    return device;
  }

  private async launch() {
    this.context = await chromium.launchPersistentContext(this.profile, {
      executablePath: findBrowser(),
      baseURL: this.url,
      viewport: SIZES.landscape,
      locale: 'en-US',
      // A new shop would take any other zone, in a write that the test does not expect.
      env: { ...process.env, TZ: 'UTC' },
      reducedMotion: 'reduce',
      ...this.options,
      args: ['--disable-gpu', '--disable-quic', ...(this.options?.args ?? [])],
    });
    this.context.setDefaultTimeout(30_000);
    this.context.on('weberror', (error) => this.pageErrors.push(String(error.error().stack)));
    this.page = this.context.pages()[0] ?? (await this.context.newPage());
  }

  async restart() {
    await this.context.close();
    await this.launch();
  }

  async dispose() {
    await this.context.close();
    await rm(this.profile, { recursive: true, force: true });
  }

  async enterPassword(password = PASSWORD) {
    await this.fill({ Password: password });
    await this.press('Access Admin Dashboard');
  }

  async signIn() {
    await this.page.goto('/');
    await this.enterPassword();
    await expect(this.syncState).toHaveText(/^(Synced|\d+ needs? attention)$/);
    await this.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  }

  setOffline(isOffline: boolean) {
    return this.context.setOffline(isOffline);
  }

  get syncState() {
    return this.page.locator('[aria-label="Sync state"]');
  }

  get toast() {
    return this.page.locator('[aria-label="Notifications (F8)"]');
  }

  get dialog() {
    return this.page.getByRole('dialog');
  }

  /** Fills fields by their labels, within the open dialog if there is one. */
  async fill(values: Record<string, string>) {
    const scope = (await this.dialog.count()) > 0 ? this.dialog : this.page;
    for (const [label, value] of Object.entries(values)) {
      const field = scope.getByLabel(new RegExp(`^${label}\\s*\\*?$`));
      if ((await field.evaluate((element) => element.tagName)) === 'SELECT')
        await field.selectOption({ label: value });
      else await field.fill(value);
    }
  }

  press(buttonName: string) {
    return this.page
      .getByRole('button', { name: buttonName, exact: true })
      .and(this.page.locator(':not([inert] *)'))
      .click();
  }

  /** The path of the file that the button or link gives. */
  async download(role: 'button' | 'link' | 'menuitem', name: string) {
    const [download] = await Promise.all([
      this.page.waitForEvent('download'),
      this.page.getByRole(role, { name }).click(),
    ]);
    return download.path();
  }

  /** No serious or critical fault by axe, and no sideways scroll. */
  async expectAccessible() {
    // Tabster's invisible focus sentinels are focusable and hidden by design.
    const { violations } = await new AxeBuilder({ page: this.page })
      .exclude('[data-tabster-dummy]')
      .analyze();
    const faults = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(faults.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join('\n')}`)).toEqual([]);
    expect(
      await this.page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
    ).toBeLessThanOrEqual(0);
  }
}
