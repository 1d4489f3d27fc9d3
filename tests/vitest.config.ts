import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const root = fileURLToPath(new URL('..', import.meta.url));
const timeouts = { testTimeout: 120_000, hookTimeout: 120_000 };

/** Suites that start a server. They run once on each database, unless named `*.embedded.test.ts` or `*.postgres.test.ts`. */
const SERVER_SUITES = ['sync-server/**/*.test.ts', 'tests/**/*.test.ts'];

const onDatabase = (name: 'embedded' | 'postgres', databaseUrl: string) => ({
  root,
  test: {
    name,
    include: SERVER_SUITES,
    exclude: ['**/node_modules/**', `**/*.${name === 'embedded' ? 'postgres' : 'embedded'}.test.ts`],
    env: { SUITE_DATABASE_URL: databaseUrl },
    ...timeouts,
  },
});

export default defineConfig({
  root,
  test: {
    globalSetup: 'tests/support/global-setup.ts',
    maxWorkers: 2,
    projects: [
      { root, test: { name: 'unit', include: ['{shared-types,pwa,db}/**/*.test.{ts,tsx}'], ...timeouts } },
      onDatabase('embedded', ''),
      ...(process.env.TEST_DATABASE_URL ? [onDatabase('postgres', process.env.TEST_DATABASE_URL)] : []),
    ],
  },
});
