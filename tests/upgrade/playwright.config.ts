import { defineConfig } from '@playwright/test';
import inChromium from '../playwright.config.ts';

export default defineConfig({
  ...inChromium,
  testDir: '.',
  outputDir: '../../test-results',
  globalSetup: '../support/global-setup.ts',
  workers: 1,
  timeout: 300_000,
});
