import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const root = fileURLToPath(new URL('..', import.meta.url));
const shared = {
  testTimeout: 120_000,
  hookTimeout: 120_000,
  // Loading the code and compiling the embedded database afresh for each file would double the run.
  isolate: false,
  setupFiles: 'tests/support/file-setup.ts',
};

/** Suites that start a server. They run once on each database, unless named `*.embedded.test.ts` or `*.postgres.test.ts`. */
const SERVER_SUITES = ['sync-server/**/*.test.ts', 'tests/**/*.test.ts'];

const onDatabase = (name: 'embedded' | 'postgres', databaseUrl: string) => ({
  root,
  test: {
    name,
    include: SERVER_SUITES,
    exclude: ['**/node_modules/**', `**/*.${name === 'embedded' ? 'postgres' : 'embedded'}.test.ts`],
    env: { SUITE_DATABASE_URL: databaseUrl },
    ...shared,
  },
});

export default defineConfig({
  root,
  test: {
    globalSetup: 'tests/support/global-setup.ts',
    maxWorkers: 2,
    projects: [
      { root, test: { name: 'unit', include: ['{shared-types,pwa,db}/**/*.test.{ts,tsx}'], ...shared } },
      onDatabase('embedded', ''),
      ...(process.env.TEST_DATABASE_URL ? [onDatabase('postgres', process.env.TEST_DATABASE_URL)] : []),
    ],
  },
});
