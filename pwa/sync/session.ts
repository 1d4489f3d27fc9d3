import { signInReply } from '#shared-types/sync/protocol.ts';
import { newId, randomText } from '#shared-types/values/random.ts';
import { dropConfirmedWork } from './fork.ts';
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

/**
 * Drops the shop's rows. Unsent work stays, and so do the sealed log and the files that were added here, for a restore.
 * It does nothing if the tablet has since signed in afresh.
 */
export function forgetShop(db: TabletDb, endedToken: string | null): Promise<void> {
  return db.transaction('rw', db.tables, async () => {
    if ((await db.readMeta()).token !== endedToken) return;
    await dropRows(db);
    await db.updateMeta(() => ({ token: null }));
  });
}

/** For a tablet that has met another shop, and is to work for that one from now on. Only unsent work stays. */
export function leaveShop(db: TabletDb): Promise<void> {
  return db.transaction('rw', db.tables, async () => {
    await dropConfirmedWork(db);
    await db.uploads.where({ state: 'stored' }).delete();
    await dropRows(db);
    await db.updateMeta(() => ({ shopId: null, hasMetOtherShop: false }));
  });
}

async function dropRows(db: TabletDb): Promise<void> {
  await db.clearConfirmed();
  await db.files
    .where('hash')
    .noneOf(await db.uploads.toCollection().primaryKeys())
    .delete();
  await db.updateMeta(({ revision }) => ({
    revision: revision + 1,
    cursor: null,
    receiptsAfter: 0,
    recovery: null,
    isReady: false,
  }));
}
