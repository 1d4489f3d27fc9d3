import { defineConfig } from '@playwright/test';
import inChromium from '../playwright.config.ts';

/** Playwright only runs these tests. They drive WebKit by WebDriver. */
export default defineConfig({
  ...inChromium,
  testDir: '.',
  outputDir: '../../test-results',
  globalSetup: '../support/global-setup.ts',
  workers: 1,
});
