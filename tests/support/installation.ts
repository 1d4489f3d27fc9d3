import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { onTestFinished } from 'vitest';
import { newLocation } from './database.ts';
import { CLI, NODE_FLAGS, startServerProcess } from './server-process.ts';

type Env = Record<string, string | undefined>;

/** Starts the built command line, with no settings but those given. */
export function spawnCli(words: string[], env: Env = {}, cwd = tmpdir()) {
  const child = spawn(process.execPath, [...NODE_FLAGS, CLI, ...words], { cwd, env: { PORT: '0', ...env } });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, ended: once(child, 'close').then(([code]) => ({ code: code as number | null, output })) };
}

export function runCli(words: string[], env: Env = {}, cwd?: string) {
  return spawnCli(words, env, cwd).ended;
}

/** The built product on a database of its own. Whatever it starts is ended with the test. */
export async function newInstallation(location = newLocation()) {
  const { dataDir, databaseUrl, remove } = await location;
  onTestFinished(remove);
  const env = { DATA_DIR: dataDir, DATABASE_URL: databaseUrl };
  return {
    dataDir,
    databaseUrl,
    run: (...words: string[]) => runCli(words, env),
    async start(moreEnv: Env = {}) {
      const server = await startServerProcess({ ...env, ...moreEnv });
      onTestFinished(async () => {
        await server.stop('SIGKILL');
      });
      return server;
    },
  };
}
