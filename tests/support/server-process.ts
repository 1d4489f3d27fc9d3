import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { PASSWORD } from './api-client.ts';

/** `TEST_CLI` points the browser tests at an installed copy. */
export const CLI =
  process.env.TEST_CLI ?? fileURLToPath(new URL('../../dist/server/cli.js', import.meta.url));

/** A test's server is short-lived, and V8 would spend a third of its time optimising the embedded database's code. */
export const NODE_FLAGS = ['--wasm-tiering-budget=1000000000'];

const MOVABLE_CLOCK = fileURLToPath(new URL('movable-clock.cjs', import.meta.url));

/** Starts the built product, with no settings but those given. Rejects, with its output, if it does not come up. */
export async function startServerProcess(
  env: Record<string, string | undefined>,
  cli = CLI,
  flags = NODE_FLAGS,
) {
  const child = spawn(process.execPath, [...flags, '--require', MOVABLE_CLOCK, cli, 'serve'], {
    cwd: tmpdir(),
    stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
    env: { PATH: process.env.PATH, PORT: '0', ADMIN_PASSWORD: PASSWORD, ...env },
  });
  const exited = once(child, 'close');
  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout!, child.stderr!]) {
      stream.on('data', (chunk) => {
        output += chunk;
        const address = /running at (\S+)\n/.exec(output)?.[1];
        if (address) resolve(address);
      });
    }
    void exited.then(([code]) => reject(new Error(`The server exited with ${code}:\n${output}`)));
  });
  return {
    url,
    pid: child.pid,
    output: () => output,
    async moveClock(ms: number) {
      child.send(ms);
      await once(child, 'message');
    },
    /** For a server that ends by itself. */
    exitCode: exited.then(([code]) => code as number | null),
    /** Resolves to the exit code. */
    async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
