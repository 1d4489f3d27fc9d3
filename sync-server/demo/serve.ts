import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../../dist/server/cli.js', import.meta.url));

/** What Node needs from the system. Nothing else is passed on, so no setting of a real shop can reach the demo. */
const SYSTEM_VARIABLES = ['PATH', 'SystemRoot', 'TMPDIR', 'TEMP', 'TMP'];

interface ServeOptions {
  /** The server's working directory, which has no `.env` for it to read. */
  directory: string;
  settings: Record<string, string | undefined>;
  stop: AbortSignal;
  onListening(url: string): void;
}

/** Runs the built server until it ends or is told to stop. Resolves to whether it ended well. */
export function serve({ directory, settings, stop, onListening }: ServeOptions): Promise<boolean> {
  const system = Object.fromEntries(SYSTEM_VARIABLES.map((name) => [name, process.env[name]]));
  const server = spawn(process.execPath, [CLI, 'serve'], {
    cwd: directory,
    env: { ...system, ...settings },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  stop.addEventListener('abort', () => server.kill());
  createInterface({ input: server.stdout }).on('line', (line) => {
    const url = /running at (\S+)$/.exec(line)?.[1];
    if (url) onListening(url);
    else console.log(line);
  });
  return new Promise((resolve, reject) => {
    server.on('error', reject).on('close', (code) => resolve(code === 0 || stop.aborted));
  });
}
