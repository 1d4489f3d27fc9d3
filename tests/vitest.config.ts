import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const root = fileURLToPath(new URL('..', import.meta.url));
const shared = {
  testTimeout: 120_000,
  hookTimeout: 120_000,
  // Loading the code and compiling the embedded database afresh for each file would double the run.
  isolate: false,
  execArgv: ['--max-semi-space-size=64'],
  setupFiles: 'tests/support/file-setup.ts',
};

/** Suites that start a server. They run once on each database, unless their names say `.embedded`, `.postgres` or `.unit` (none). */
const SERVER_SUITES = ['sync-server/**/*.test.ts', 'tests/**/*.test.ts'];

const onDatabase = (name: 'embedded' | 'postgres', databaseUrl: string) => ({
  root,
  test: {
    name,
    include: SERVER_SUITES,
    exclude: ['**/node_modules/**', `**/*.{unit,${name === 'embedded' ? 'postgres' : 'embedded'}}.test.ts`],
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
      {
        root,
        test: {
          name: 'unit',
          include: ['{shared-types,pwa,db}/**/*.test.{ts,tsx}', '{sync-server,tests}/**/*.unit.test.ts'],
          ...shared,
        },
      },
      onDatabase('embedded', ''),
      ...(process.env.TEST_DATABASE_URL ? [onDatabase('postgres', process.env.TEST_DATABASE_URL)] : []),
    ],
  },
});
