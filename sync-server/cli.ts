#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { openDatabase } from '#db/connect.ts';
import { DirectoryInUse } from '#db/embedded/lock.ts';
import { publicSite } from '#pwa/public-site/site.tsx';
import manifest from '../package.json' with { type: 'json' };
import { readConfig, SetupError } from './config.ts';
import { createLog } from './log.ts';
import { startServer } from './server.ts';

const HELP = `Usage: batch-tracker <command>

Commands:
  serve        Migrate the database, then serve the app, the API and the public pages

Options:
  --help       Show this text
  --version    Show the version

Settings come from the environment, or from .env in the current directory.`;

async function serve(): Promise<void> {
  const config = readConfig(process.env);
  const database = await openDatabase(config);
  const services = { db: database.knex, clock: () => new Date(), log: createLog() };
  const appDirectory = fileURLToPath(
    new URL(import.meta.url.endsWith('.ts') ? '../dist/app' : '../app', import.meta.url),
  );
  try {
    const server = await startServer(database, { services, config, publicSite, appDirectory });
    if (server.newPassword) console.log(`Admin password (shown only this once): ${server.newPassword}`);
    console.log(`Batch Tracker is running at ${server.url}`);
    await new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
    await server.stop();
  } finally {
    await database.close();
  }
}

async function main([command, ...rest]: string[]): Promise<void> {
  if (existsSync('.env')) process.loadEnvFile('.env');
  if (command === '--version') return console.log(manifest.version);
  if (command === '--help' || rest.includes('--help')) return console.log(HELP);
  if (command === 'serve' && rest.length === 0) return serve();
  throw new SetupError(HELP);
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof SetupError || error instanceof DirectoryInUse)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
