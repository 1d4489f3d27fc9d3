import { sessionStatus } from '#shared-types/access/access.ts';
import { isSame } from '#shared-types/commands/edit.ts';
import { signInReply } from '#shared-types/sync/protocol.ts';
import { newId, randomText } from '#shared-types/values/random.ts';
import { dropConfirmedWork } from './fork.ts';
import type { Pusher } from './push.ts';
import { Rejected, type ServerLink } from './server-link.ts';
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

export async function signIn(db: TabletDb, link: ServerLink, password: string, name?: string): Promise<void> {
  await recogniseDevice(db, link);
  const { device } = await db.updateMeta((meta) => ({
    device: meta.device ?? { id: newId(), name: `Tablet ${randomText('ABCDEFGHJKMNPQRSTUVWXYZ', 3)}` },
  }));
  const { token, person } = await link.call('/api/session', signInReply, {
    json: { name, password, device },
  });
  await db.updateMeta(({ revision, person: earlier }) => ({
    token,
    person,
    wasRevoked: false,
    disabled: null,
    // So that no save or pull that began as the earlier person is stored.
    revision: isSame(earlier, person) ? revision : revision + 1,
  }));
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

/** For a tablet that the server has turned away for good. */
export async function shutOut(db: TabletDb, token: string, reason: 'revoked' | 'disabled'): Promise<void> {
  const name = (await db.readMeta()).person?.name ?? '';
  await forgetShop(db, token, reason === 'revoked' ? { wasRevoked: true } : { disabled: { name, token } });
}

/** Sends a disabled person's work, which the server holds for an owner. If it cannot, the next sign-in here does. */
export async function handInWork(db: TabletDb, pusher: Pusher, token: string): Promise<void> {
  pusher.startRound(token, '/api/sync/hand-in');
  const settled = await pusher.sendAll().catch((error: unknown) => {
    if (error instanceof Rejected && error.status === 401) return new Set<string>();
    throw error;
  });
  await db.transaction('rw', db.meta, db.outbox, async () => {
    const { disabled, endedTokens, revision } = await db.readMeta();
    if (disabled?.token !== token) return;
    await db.outbox.filter(({ envelope }) => settled.has(envelope.id)).modify({ isResent: true });
    await db.updateMeta(() => ({
      disabled: { ...disabled, token: null },
      endedTokens: [...endedTokens, token],
      revision: revision + 1,
    }));
  });
}

/**
 * Drops the shop's rows. Unsent work stays, and so do the sealed log and the files that were added here, for a restore.
 * It does nothing if the tablet has since signed in afresh.
 */
function forgetShop(db: TabletDb, endedToken: string, cause: Partial<Meta>): Promise<void> {
  return db.transaction('rw', db.tables, async () => {
    if ((await db.readMeta()).token !== endedToken) return;
    await dropRows(db);
    await db.updateMeta(() => ({ ...cause, token: null, person: null }));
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
    hasPackersRows: false,
    devicesInUse: [],
  }));
}
