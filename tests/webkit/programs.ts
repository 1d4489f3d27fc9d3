import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';

export type Program = Awaited<ReturnType<typeof startProgram>>;

export async function startProgram(command: string, args: string[], options: SpawnOptions = {}) {
  const child = spawn(command, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  await once(child, 'spawn').catch(() => {
    throw new Error(`${command} is not installed. .ci/run lists the Debian packages that WebKit needs.`);
  });
  let [output, hasEnded] = ['', false];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  // Its children share its pipes, so this waits for them too.
  const ended = once(child, 'close').then(() => void (hasEnded = true));
  return {
    output: () => output,
    /** The first match in what it prints. */
    printed: (pattern: RegExp) =>
      new Promise<string>((resolve, reject) => {
        const look = () => pattern.test(output) && resolve(pattern.exec(output)![0]);
        child.stdout.on('data', look);
        look();
        void ended.then(() => reject(new Error(`${command} ended:\n${output}`)));
      }),
    /** A detached program's children get the signal too. */
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      if (!options.detached) child.kill(signal);
      else if (!hasEnded) process.kill(-child.pid!, signal);
      await ended;
    },
  };
}

export async function startDisplay() {
  const xvfb = await startProgram('Xvfb', ['-displayfd', '1', '-noreset', '-screen', '0', '1180x820x24']);
  return { name: `:${await xvfb.printed(/^\d+(?=\n)/m)}`, stop: () => xvfb.stop() };
}

/** For a program that cannot be given port 0. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
