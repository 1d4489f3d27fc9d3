import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: fileURLToPath(new URL('../..', import.meta.url)),
  test: {
    include: ['tests/simulation/long.simulation.ts'],
    globalSetup: 'tests/support/global-setup.ts',
    setupFiles: 'tests/support/file-setup.ts',
    env: { SUITE_DATABASE_URL: process.env.TEST_DATABASE_URL ?? '' },
    reporters: 'dot',
    testTimeout: 120_000,
  },
});
