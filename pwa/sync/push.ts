import { subjectOf } from '#shared-types/commands/command.ts';
import {
  MAX_PUSH_BYTES,
  MAX_PUSH_COMMANDS,
  pushReply,
  type PushReply,
  type PushRequest,
  type PushResult,
} from '#shared-types/sync/protocol.ts';
import { Forked } from './fork.ts';
import { Rejected, type ServerLink } from './server-link.ts';
import { standingOf } from './standing.ts';
import type { Meta, OutboxEntry, TabletDb, Wait } from './tablet-db.ts';

/** Sends the whole outbox in order, and removes nothing from it. Returns the ids that the server had settled before. */
export async function pushOutbox(db: TabletDb, link: ServerLink, now: () => Date): Promise<string[]> {
  const [meta, outbox] = await db.transaction('r', db.meta, db.outbox, () =>
    Promise.all([db.readMeta(), db.outbox.toArray()]),
  );
  const results: PushResult[] = [];
  const heldSubjects = new Set<string | undefined>();
  let maxBytes = MAX_PUSH_BYTES;

  // While the cursor holds, the server has every command that it has confirmed.
  for (let unsent = outbox.filter(({ isResent }) => !(isResent && meta.cursor)); unsent.length > 0;) {
    const batch = firstBatch(unsent, maxBytes);
    const reply = await send(link, meta, batch);
    if (reply === 'too-large') {
      maxBytes /= 2;
      continue;
    }
    if (reply.type === 'forked') throw new Forked(reply.replay, meta.revision);
    results.push(...reply.results);
    const waiting = new Set(reply.results.filter(({ outcome }) => outcome === 'wait').map(({ id }) => id));
    for (const { envelope } of batch) if (waiting.has(envelope.id)) heldSubjects.add(subjectOf(envelope));
    // Commands that are about no one record have no order to keep.
    heldSubjects.delete(undefined);
    unsent = unsent.slice(batch.length).filter(({ envelope }) => !heldSubjects.has(subjectOf(envelope)));
  }

  await noteWaits(db, meta, results, now());
  return results.filter(({ isRepeat }) => isRepeat).map(({ id }) => id);
}

function firstBatch(entries: OutboxEntry[], maxBytes: number): OutboxEntry[] {
  const encoder = new TextEncoder();
  const batch: OutboxEntry[] = [];
  let bytes = 0;
  for (const entry of entries.slice(0, MAX_PUSH_COMMANDS)) {
    bytes += encoder.encode(JSON.stringify(entry.envelope)).length;
    if (bytes > maxBytes && batch.length > 0) break;
    batch.push(entry);
  }
  return batch;
}

async function send(link: ServerLink, meta: Meta, batch: OutboxEntry[]): Promise<PushReply | 'too-large'> {
  const commands = batch.map(({ envelope }) => envelope);
  const giveUp = commands.map(({ id }) => id).filter((id) => meta.waits[id]?.giveUp);
  try {
    return await link.call('/api/sync/push', pushReply, {
      json: { ...standingOf(meta), commands, giveUp } satisfies PushRequest,
    });
  } catch (error) {
    if (!(error instanceof Rejected && error.status === 413)) throw error;
    if (batch.length > 1) return 'too-large';
    return {
      type: 'pushed',
      results: commands.map(({ id }) => ({ id, outcome: 'wait', reason: error.message })),
    };
  }
}

async function noteWaits(db: TabletDb, before: Meta, results: PushResult[], now: Date): Promise<void> {
  const waiting = results.filter(({ outcome }) => outcome === 'wait');
  if (waiting.length === Object.keys(before.waits).length && waiting.every(({ id }) => id in before.waits))
    return;
  await db.updateMeta(({ waits }) => ({
    waits: Object.fromEntries(
      waiting.map(({ id, reason = '' }): [string, Wait] => [
        id,
        waits[id] ?? { since: now.toISOString(), reason },
      ]),
    ),
  }));
}
