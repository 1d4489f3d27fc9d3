#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { isDiskFull } from '#db/disk.ts';
import { isOutage } from '#db/outage.ts';
import { postgresFailure, UnusableDatabase } from '#db/unusable-database.ts';
import { publicSite } from '#pwa/public-site/site.tsx';
import manifest from '../package.json' with { type: 'json' };
import { BackupRefused } from './backup/archive.ts';
import { backupCommand } from './cli/backup.ts';
import { runCommandLine } from './cli/command-line.ts';
import { loadEnvFile } from './cli/env-file.ts';
import { resetPasswordCommand } from './cli/reset-password.ts';
import { restoreCommand } from './cli/restore.ts';
import { serveCommand } from './cli/serve.ts';
import { SetupError } from './config.ts';

// On a machine with memory to spare, V8 would let the heap grow to four times what is in use.
setFlagsFromString('--heap-growing-percent=50');

const appDirectory = fileURLToPath(
  new URL(import.meta.url.endsWith('.ts') ? '../dist/app' : '../app', import.meta.url),
);
const commands = [
  serveCommand({ publicSite, appDirectory }),
  backupCommand,
  restoreCommand,
  resetPasswordCommand,
];

try {
  loadEnvFile('.env');
  await runCommandLine(process.argv.slice(2), commands, manifest.version);
} catch (error) {
  if (error instanceof SetupError || error instanceof UnusableDatabase || error instanceof BackupRefused)
    console.error(error.message);
  else if (isDiskFull(error))
    console.error('Stopped, because the disk is full. Free some space on it, then try again.');
  else if (isOutage(error)) console.error(postgresFailure(error).message);
  else throw error;
  process.exitCode = 1;
}
