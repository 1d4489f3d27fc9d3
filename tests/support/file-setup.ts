import { afterAll, vi } from 'vitest';
import { closeDatabaseOfFile } from './database.ts';

// Test files share a process, so each must leave it as it found it.
afterAll(async () => {
  vi.restoreAllMocks();
  vi.useRealTimers();
  await closeDatabaseOfFile();
});
