import { z } from 'zod';
import { personSchema } from '#shared-types/access/person.ts';
import { LOGGED_COMMANDS } from '#shared-types/commands/registry.ts';
import { LOG_DAYS, SCHEMA_VERSION, type LogEntry } from '#shared-types/sync/protocol.ts';
import { DAY_MS } from '#shared-types/values/calendar-date.ts';
import type { SyncState } from '../data/sync-state.ts';
import type { Recovery } from '../recovery/recovery.ts';
import { seal, unseal, type ShopSecret } from './seal.ts';

/* Tablets and backups hold entries for months, so this format only ever gains optional fields. */

const loggedCommand = z.object({
  /** As it arrived. One that was refused can be anything that has an id. */
  command: z.looseObject({ id: z.uuid() }),
  author: z.object({ deviceId: z.string().nullable(), name: z.string(), person: personSchema.optional() }),
  receivedAt: z.string(),
  /** Why it was refused. It replays as that refusal. */
  refusal: z.string().optional(),
  /** It was refused only because of who made it, and an owner may accept it. */
  isHeld: z.boolean().optional(),
  /** It came back after a restore, but needs work that has not. It has no receipt yet. */
  isWaiting: z.boolean().optional(),
});
export type LoggedCommand = z.infer<typeof loggedCommand>;

const entrySchema = z.object({
  schema: z.int().max(SCHEMA_VERSION),
  /** Of the commit that it is part of. */
  token: z.string(),
  /** The command that was logged before it, and any that were known to be missing. With no receipt, each is a gap. */
  after: z.array(z.uuid()),
  commands: z.array(loggedCommand),
});
export type Entry = z.infer<typeof entrySchema>;

/** Of JSON, so that an entry fits into one request however large its commit was. */
const MAX_ENTRY_LENGTH = 256 * 1024;

interface Part {
  after: string | null;
  isKeptForEver: boolean;
  texts: string[];
  length: number;
}

/** A commit's entries. It has several if it is large, or if only some of it is kept for ever. */
export function sealEntries(
  { logged, now, recovery }: { logged: LoggedCommand[]; now: string; recovery: Recovery },
  state: SyncState,
  token: string,
): Pick<SyncState, 'lastLoggedId'> & { entries: Omit<LogEntry, 'version'>[] } {
  let { lastLoggedId } = state;
  const parts: Part[] = [];
  for (const each of logged) {
    const text = JSON.stringify(each);
    const { name, id } = each.command;
    const isKeptForEver = typeof name === 'string' && LOGGED_COMMANDS.get(name)?.logged === 'for ever';
    let part = parts.at(-1);
    if (part?.isKeptForEver !== isKeptForEver || part.length + text.length > MAX_ENTRY_LENGTH)
      parts.push((part = { after: lastLoggedId, isKeptForEver, texts: [], length: 0 }));
    part.texts.push(text);
    part.length += text.length;
    if (!each.isWaiting) lastLoggedId = id.toLowerCase();
  }
  const expiresAt = new Date(Date.parse(now) + LOG_DAYS * DAY_MS).toISOString();
  const entries = parts.map(({ after, isKeptForEver, texts }) => {
    const head = JSON.stringify({ schema: SCHEMA_VERSION, token, after: recovery.gaps.concat(after ?? []) });
    return {
      expiresAt: isKeptForEver ? undefined : expiresAt,
      sealed: seal('log entry', state, `${head.slice(0, -1)},"commands":[${texts.join(',')}]}`),
    };
  });
  return { entries, lastLoggedId };
}

/** Leaves out any that this shop did not seal, or that a newer release did. */
export function openEntries(secret: ShopSecret, sealed: string[]): Entry[] {
  return sealed.flatMap((each) => entrySchema.safeParse(unseal('log entry', secret, each)).data ?? []);
}
