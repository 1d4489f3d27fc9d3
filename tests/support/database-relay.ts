import { once } from 'node:events';
import net from 'node:net';
import tls from 'node:tls';
import { onTestFinished } from 'vitest';

type Mode = 'passing' | 'failing' | 'silent' | 'pooler-without-database';

/** What PgBouncer 1.18 says while its database is down. */
function poolerRefusal() {
  const fields = Buffer.from('SFATAL\0C08P01\0Mpgbouncer cannot connect to server\0\0');
  return Buffer.concat([Buffer.from([0x45, 0, 0, 0, fields.length + 4]), fields]);
}

/** Stands between a server and its database, which can then fail in the ways that a network and a pooler do. */
export async function openRelay(databaseUrl: string, certificate?: { cert: string; key: string }) {
  const target = new URL(databaseUrl);
  const links = new Set<{ near: net.Socket; far: net.Socket; isSilent: boolean }>();
  let mode: Mode = 'passing';
  let freezeAt: { marker: string; keep: 'nothing' | 'half'; reached(): void } | undefined;

  function pass(near: net.Socket) {
    const far = net.connect({ port: Number(target.port || 5432), host: target.hostname, noDelay: true });
    const link = { near, far, isSilent: mode === 'silent' };
    links.add(link);
    for (const socket of [near, far]) socket.on('error', () => {});
    far.on('data', (answer) => link.isSilent || near.write(answer));
    far.on('close', () => link.isSilent || near.end());
    near.on('end', () => link.isSilent || far.end());
    near.on('data', (query: Buffer) => {
      if (link.isSilent) return;
      if (mode === 'pooler-without-database') return void near.end(poolerRefusal(), () => far.end());
      if (mode === 'failing') return cut();
      const at = freezeAt ? query.indexOf(freezeAt.marker) : -1;
      if (!freezeAt || at === -1) return void far.write(query);
      if (freezeAt.keep === 'half') far.write(query.subarray(0, at));
      link.isSilent = true;
      freezeAt.reached();
      freezeAt = undefined;
    });
  }

  const relay = net.createServer({ allowHalfOpen: true, noDelay: true }, (socket) => {
    if (!certificate) return pass(socket);
    // The first message asks for TLS.
    socket.on('error', () => {});
    socket.once('data', () => {
      socket.write('S');
      pass(new tls.TLSSocket(socket, { isServer: true, ...certificate }));
    });
  });
  function cut() {
    relay.close();
    for (const { near, far } of links) for (const socket of [near, far]) socket.destroy();
  }
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(cut);
  const { port } = relay.address() as net.AddressInfo;

  return {
    url: Object.assign(new URL(databaseUrl), { host: `127.0.0.1:${port}` }).href,
    cut,
    async become(next: Mode) {
      mode = next;
      if (next === 'silent') for (const link of links) link.isSilent = true;
      if (!relay.listening) await once(relay.listen(port, '127.0.0.1'), 'listening');
    },
    /** The connection that next sends `marker` goes silent there, as when its process is frozen. */
    freezeAt: (marker: string, keep: 'nothing' | 'half') =>
      new Promise<void>((reached) => (freezeAt = { marker, keep, reached })),
  };
}
