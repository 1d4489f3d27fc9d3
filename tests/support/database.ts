import { randomBytes, scryptSync } from 'node:crypto';
import { rm } from 'node:fs/promises';
import pg from 'pg';
import { openDatabase, type Database, type DatabaseLocation } from '#db/connect.ts';
import { TABLE_NAMES } from '#shared-types/commands/tables.ts';
import { PASSWORD } from './api-client.ts';
import { newDataDirectory, scratchDirectory } from './data-directory.ts';

/** Set when this run of the suite is the one on PostgreSQL. */
const POSTGRES_URL = process.env.SUITE_DATABASE_URL || undefined;

/** Where a new, empty database is, of the kind that this run is on. */
export async function newLocation(
  postgresUrl = POSTGRES_URL,
): Promise<DatabaseLocation & { remove(): Promise<void> }> {
  const dataDir = await (postgresUrl ? scratchDirectory() : newDataDirectory());
  const removeDirectory = () => rm(dataDir, { recursive: true, force: true });
  if (!postgresUrl) return { dataDir, remove: removeDirectory };

  const name = `test_${randomBytes(6).toString('hex')}`;
  await administer(postgresUrl, `create database ${name}`);
  return {
    dataDir,
    databaseUrl: Object.assign(new URL(postgresUrl), { pathname: name }).href,
    async remove() {
      await administer(postgresUrl, `drop database ${name} with (force)`);
      await removeDirectory();
    },
  };
}

export async function newDatabase(): Promise<Database & DatabaseLocation> {
  const location = await newLocation();
  const database = await openDatabase(location);
  return { ...location, ...database, close: () => database.close().then(location.remove) };
}

let fileDatabase: ReturnType<typeof newDatabase> | undefined;

/** One database serves a test file. `file-setup.ts` closes it. */
export function databaseOfFile() {
  return (fileDatabase ??= newDatabase());
}

export async function closeDatabaseOfFile() {
  const opened = fileDatabase;
  fileDatabase = undefined;
  await (await opened)?.close();
}

/** Makes a database as it was after migrating, far faster than opening another. */
export async function emptyDatabase({ knex }: Database) {
  const tables = [
    ...TABLE_NAMES,
    'fileContents',
    'fileParts',
    'receipts',
    'log',
    'returnedLogs',
    'undoneCommits',
    'sessions',
    'devices',
    'rateLimits',
    'serverValues',
  ];
  await knex.raw(`
    ${tables.map((table) => `delete from "${table}";`).join('\n')}
    delete from commits where version > 0;
    update "syncState" set version = 0, token = '', "replayAfterFork" = true,
      "predatesLog" = false, "rebuiltFrom" = 0, "lastLoggedId" = null, recovery = null`);
}

/** A hash carries its own cost. At the real one, signing in would take most of each test's time. */
export function cheapHash(password: string) {
  const cost = { N: 16, r: 1, p: 1 };
  return { salt: 'salt', cost, hash: scryptSync(password, 'salt', 32, cost).toString('hex') };
}

export async function saveCheapPassword({ knex }: Database) {
  const value = JSON.stringify(cheapHash(PASSWORD));
  await knex('serverValues').insert({ key: 'password', value }).onConflict('key').ignore();
}

async function administer(url: string, statement: string) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}
