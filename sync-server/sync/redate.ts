import type { Knex } from 'knex';
import { z } from 'zod';
import { envelopeSchema, type Envelope } from '#shared-types/commands/command.ts';
import { readSettings } from '#shared-types/settings/read-settings.ts';
import { CLOCK_TOLERANCE_MS } from '#shared-types/sync/protocol.ts';
import { dateIn } from '#shared-types/values/calendar-date.ts';
import { databaseSource } from '../data/rows.ts';
import type { LoggedCommand } from '../shop-log/entries.ts';

type Sent = LoggedCommand['command'];

/** The inputs that a tablet fills in with the day's date. */
const DAY_FIELDS = ['packedOn', 'orderDate', 'recalledOn'];

/** The tablet's own tolerance, and as much again for the time that a push takes. */
const TOLERANCE_MS = 2 * CLOCK_TOLERANCE_MS;

const dated = envelopeSchema
  .pick({ at: true, clock: true })
  .extend({ input: z.record(z.string(), z.unknown()) });

/** Gives commands from a wrong clock the time and date that they were really made at, so that expiry is judged by those. */
export async function redate(
  db: Knex,
  commands: Sent[],
  receivedAt: string,
  deviceTime = receivedAt,
): Promise<Sent[]> {
  let timeZone: string | undefined;
  const redated: Sent[] = [];
  for (const { clock, ...command } of commands) {
    const sent = dated.safeParse({ ...command, clock }).data;
    const at = sent && likeliestTime(sent, Date.parse(receivedAt), Date.parse(deviceTime));
    if (!sent || at === undefined) {
      redated.push(command);
      continue;
    }
    timeZone ??= (await readSettings(databaseSource(db))).timeZone;
    const input = { ...sent.input };
    for (const field of DAY_FIELDS)
      if (input[field] === dateIn(timeZone, sent.at)) input[field] = dateIn(timeZone, at);
    redated.push({ ...command, at, input });
  }
  return redated;
}

/**
 * A command was made between its tablet's last sync and its arrival. The clock was then either as that sync found it
 * or as it is now. Where both fit the later is taken, so that no expired batch passes. Undefined if `at` is right.
 */
function likeliestTime(
  { at, clock }: Pick<Envelope, 'at' | 'clock'>,
  now: number,
  deviceNow: number,
): string | undefined {
  const earliest = clock?.syncedAt ? Date.parse(clock.syncedAt) : 0;
  const byPresentClock = Date.parse(clock?.deviceTime ?? at) + now - deviceNow;
  // A tablet whose clock has gone back dates its work at its last sync.
  const byKnownClock = at === clock?.syncedAt ? [] : [Date.parse(at)];
  const possible = [...byKnownClock, byPresentClock].filter(
    (time) => time >= earliest - TOLERANCE_MS && time <= now + TOLERANCE_MS,
  );
  const likeliest = possible.length > 0 ? Math.max(...possible) : now;
  return Math.abs(likeliest - Date.parse(at)) > TOLERANCE_MS ? new Date(likeliest).toISOString() : undefined;
}
