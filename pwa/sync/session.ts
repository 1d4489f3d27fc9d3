import { signInReply } from '#shared-types/sync/protocol.ts';
import { newId, randomText } from '#shared-types/values/random.ts';
import type { ServerLink } from './server-link.ts';
import type { TabletDb } from './tablet-db.ts';

export async function signIn(db: TabletDb, link: ServerLink, password: string): Promise<void> {
  const { device } = await db.updateMeta((meta) => ({
    device: meta.device ?? { id: newId(), name: `Tablet ${randomText('ABCDEFGHJKMNPQRSTUVWXYZ', 3)}` },
  }));
  const { token } = await link.call('/api/session', signInReply, { json: { password, device } });
  await db.updateMeta(() => ({ token }));
}

/** Works offline too. The session is then left on the server, where Settings can revoke it. */
export async function signOut(db: TabletDb, link: ServerLink): Promise<void> {
  const { token } = await db.readMeta();
  await link.send('/api/session', { method: 'DELETE', timeoutMs: 3000 }).catch(() => {});
  await forgetShop(db, token);
}

/** Drops the shop's data, and keeps all unsent work. It does nothing if the tablet has since signed in afresh. */
export function forgetShop(db: TabletDb, endedToken: string | null): Promise<void> {
  return db.transaction('rw', db.tables, async () => {
    const { revision, token } = await db.readMeta();
    if (token !== endedToken) return;
    await db.clearConfirmed();
    await db.journal.clear();
    await db.uploads.where({ state: 'stored' }).delete();
    await db.files
      .where('hash')
      .noneOf(await db.uploads.toCollection().primaryKeys())
      .delete();
    await db.updateMeta(() => ({
      revision: revision + 1,
      cursor: null,
      receiptsAfter: 0,
      isReady: false,
      token: null,
    }));
  });
}
