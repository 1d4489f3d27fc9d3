import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';

/** What the link does to one exchange: cuts its reply short, never answers, or answers with a page of its own. */
export type Fault = 'cut' | 'hang' | 'portal';

/** A proxy on loopback that is as slow and as unreliable as a test says. Each direction is shared by all requests. */
export async function startPoorLink(target: string) {
  const link = {
    url: '',
    bytesPerSecond: Infinity,
    faultOf: (_path: string): Fault | undefined => undefined,
    /** The bytes of request bodies that it has carried, by path. */
    sent: new Map<string, number>(),
    dropConnections: () => server.closeAllConnections(),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  const busyUntil = { up: 0, down: 0 };

  async function* throttled(bytes: Buffer, direction: 'up' | 'down', isGone: () => boolean) {
    const step = Math.ceil(Math.min(link.bytesPerSecond / 50, bytes.length));
    for (let start = 0; start < bytes.length && !isGone(); start += step) {
      const piece = bytes.subarray(start, start + step);
      busyUntil[direction] =
        Math.max(busyUntil[direction], Date.now()) + (piece.length / link.bytesPerSecond) * 1000;
      if (link.bytesPerSecond < Infinity) await delay(busyUntil[direction] - Date.now());
      yield piece;
    }
  }

  async function relay(request: http.IncomingMessage, response: http.ServerResponse) {
    const path = new URL(request.url!, target).pathname;
    const fault = link.faultOf(path);
    if (fault === 'hang') return;
    if (fault === 'portal') {
      response.writeHead(200, { 'Content-Type': 'text/html', 'Cache-Control': 'max-age=86400' });
      return void response.end('<h1>Guest Wi-Fi</h1>');
    }
    const isGone = () => response.destroyed;
    const body = Buffer.concat(await request.toArray());
    for await (const piece of throttled(body, 'up', isGone))
      link.sent.set(path, (link.sent.get(path) ?? 0) + piece.length);
    if (isGone()) return;

    const { method, headers } = request;
    const forwarded = http.request(target + request.url, { method, headers, agent: false }).end(body);
    const [reply] = (await once(forwarded, 'response')) as [http.IncomingMessage];
    const bytes = Buffer.concat(await reply.toArray());
    response.writeHead(reply.statusCode!, reply.headers);
    const carried = fault === 'cut' ? bytes.subarray(0, bytes.length / 2) : bytes;
    for await (const piece of throttled(carried, 'down', isGone))
      await new Promise((written) => response.write(piece, written));
    if (fault === 'cut') response.destroy();
    else response.end();
  }

  const server = http.createServer(
    (request, response) => void relay(request, response).catch(() => response.destroy()),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  link.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return link;
}
