import { describeAuthor } from '#shared-types/access/person.ts';
import type { CachedSource } from '#shared-types/commands/cached-source.ts';
import { Overlay } from '#shared-types/commands/overlay.ts';
import { plan } from '#shared-types/commands/plan.ts';
import { readAhead } from '#shared-types/commands/read-ahead.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { COMMANDS } from '#shared-types/commands/registry.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import type { Meta, OutboxEntry } from './storage/stored-records.ts';

/** What queued commands will do when the server runs them, as far as this tablet can tell. */
export async function replay(
  source: RowSource,
  entries: Omit<OutboxEntry, 'seq'>[],
  { device }: Pick<Meta, 'device'>,
): Promise<Overlay> {
  const overlay = new Overlay(source);
  for (const { envelope, isResent } of entries) {
    const command = COMMANDS.get(envelope.name);
    if (!command || isResent) continue;
    const madeBy = describeAuthor({ name: device?.name ?? '', person: envelope.author });
    try {
      for (const change of (await plan(overlay, command, envelope, 'sync', madeBy)).changes)
        overlay.put(change);
    } catch (error) {
      // The server has the last word on such a command, and puts it under the bell. It must not blank every screen.
      if (!(error instanceof Refusal || error instanceof TypeError || error instanceof RangeError))
        throw error;
    }
  }
  return overlay;
}

/** For a whole outbox, which after a day offline can hold thousands. */
export async function replayAll(
  confirmed: CachedSource,
  outbox: OutboxEntry[],
  meta: Meta,
): Promise<Overlay> {
  await readAhead(
    confirmed,
    outbox.filter(({ isResent }) => !isResent).map(({ envelope }) => envelope),
  );
  return replay(confirmed, outbox, meta);
}
