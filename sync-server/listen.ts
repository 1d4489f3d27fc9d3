import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { SetupError, type Config } from './config.ts';
import { createTlsServer } from './tls-server.ts';

interface Listener {
  url: string;
  /** Lets requests in flight finish, then closes. */
  close(): Promise<void>;
}

const GRACE_MS = 10_000;
/** Long, because the system tells of a slow reader's progress only each time it has taken a megabyte or so. */
const SILENCE_MS = 120_000;

export async function listen(
  config: Pick<Config, 'host' | 'port' | 'tls' | 'silenceMs'>,
  handle: http.RequestListener,
): Promise<Listener> {
  const server = config.tls ? await createTlsServer(config.tls, handle) : http.createServer(handle);
  // Longer than a proxy's own idle time-out, so that the proxy never reuses a socket that we are closing.
  server.keepAliveTimeout = 65_000;
  timeOutOnSilence(server, config.silenceMs ?? SILENCE_MS);
  try {
    await once(server.listen(config.port, config.host), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === 'EADDRINUSE' ? 'another program is using that port' : code;
    throw new SetupError(`PORT, HOST: cannot listen on ${config.host} port ${config.port}: ${cause}`);
  }
  const host = ['0.0.0.0', '::'].includes(config.host) ? 'localhost' : config.host;
  return {
    url: `${config.tls ? 'https' : 'http'}://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = once(server.close(), 'close');
      const sweep = setInterval(() => server.closeIdleConnections(), 50);
      const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await closed;
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}

/** Drops a caller that has gone silent. A request may take any time while bytes move, or while the server is working. */
function timeOutOnSilence(server: http.Server, silenceMs: number): void {
  server.requestTimeout = 0;
  server.timeout = silenceMs;
  server.prependListener('request', (request, response) => {
    response.on('timeout', () => {
      const { socket } = request;
      const isOwedBody = !request.complete && request.readableLength === 0;
      if (isOwedBody || socket.writableLength > 0) socket.destroy();
      else socket.setTimeout(silenceMs);
    });
  });
}
