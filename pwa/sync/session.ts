import { sessionStatus } from '#shared-types/access/access.ts';
import { signInReply } from '#shared-types/sync/protocol.ts';
import { newId, randomText } from '#shared-types/values/random.ts';
import { dropConfirmedWork } from './fork.ts';
import type { ServerLink } from './server-link.ts';
import type { Meta } from './storage/stored-records.ts';
import type { TabletDb } from './storage/tablet-db.ts';

/** A browser can clear a site's storage and keep its cookie. The server then still knows which device this is. */
export async function recogniseDevice(db: TabletDb, link: ServerLink): Promise<void> {
  if ((await db.readMeta()).device) return;
  const known = (await link.call('/api/session', sessionStatus)).device;
  if (!known?.lastSyncAt) return;
  const { id, name, lastSyncAt } = known;
  await db.updateMeta(({ device }) => (device ? {} : { device: { id, name }, cleared: { lastSyncAt } }));
}

export async function signIn(db: TabletDb, link: ServerLink, password: string): Promise<void> {
  await recogniseDevice(db, link);
  const { device } = await db.updateMeta((meta) => ({
    device: meta.device ?? { id: newId(), name: `Tablet ${randomText('ABCDEFGHJKMNPQRSTUVWXYZ', 3)}` },
  }));
  const { token } = await link.call('/api/session', signInReply, { json: { password, device } });
  await db.updateMeta(() => ({ token, wasRevoked: false }));
}

/** Works offline too: the next round of sync that reaches the server ends the session there. */
export async function signOut(db: TabletDb): Promise<void> {
  const { token, endedTokens } = await db.readMeta();
  if (token !== null) await forgetShop(db, token, { endedTokens: [...endedTokens, token] });
}

export async function endSessionOnServer(db: TabletDb, link: ServerLink): Promise<void> {
  for (const token of (await db.readMeta()).endedTokens) {
    const { status } = await link.send('/api/session', { method: 'DELETE', token });
    // A captive portal answers 200.
    if (status === 204)
      await db.updateMeta(({ endedTokens }) => ({
        endedTokens: endedTokens.filter((each) => each !== token),
      }));
  }
}

/**
 * Drops the shop's rows. Unsent work stays, and so do the sealed log and the files that were added here, for a restore.
 * It does nothing if the tablet has since signed in afresh.
 */
export function forgetShop(db: TabletDb, endedToken: string, cause: Partial<Meta>): Promise<void> {
  return db.transaction('rw', db.tables, async () => {
    if ((await db.readMeta()).token !== endedToken) return;
    await dropRows(db);
    await db.updateMeta(() => ({ ...cause, token: null }));
  });
}

/** For a tablet that has met another shop, and is to work for that one from now on. Only unsent work stays. */
export function leaveShop(db: TabletDb): Promise<void> {
  return db.transaction('rw', db.tables, async () => {
    await dropConfirmedWork(db);
    await db.uploads.where({ state: 'stored' }).delete();
    await dropRows(db);
    await db.updateMeta(() => ({ shopId: null, stoppedBy: null }));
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
    devicesInUse: [],
  }));
}
