import { LOGGED_COMMANDS } from '#shared-types/commands/registry.ts';
import { readSyncState } from '../data/sync-state.ts';
import type { Writer } from '../data/writer.ts';
import type { Services } from '../services.ts';
import { openEntries, type LoggedCommand } from '../shop-log/entries.ts';
import { logPages } from '../shop-log/stored-log.ts';
import { applyCommands, storedOutcomes } from '../sync/apply-commands.ts';
import { commitCommands } from '../sync/commit-commands.ts';
import { reportGap, reportMissingFiles } from './report-losses.ts';

type Returned = LoggedCommand & { after: string[] };

/** Runs the commands of sealed entries that this server has no receipt for, in their order. They join its own log. */
export async function replayEntries(services: Services, sealed: string[]): Promise<void> {
  const { db, log } = services;
  const entries = openEntries(await readSyncState(db), sealed);
  if (entries.length < sealed.length)
    log.warn(
      { count: sealed.length - entries.length },
      "Log entries were refused: they are damaged, or not this shop's",
    );
  const undone = await db('undoneCommits')
    .whereRaw('token = any(?)', [entries.map(({ token }) => token)])
    .pluck<string[]>('token');
  const returned = entries
    .filter(({ token }) => !undone.includes(token))
    .flatMap(({ after, commands }) =>
      commands.map((each, index) => ({ ...each, after: index === 0 ? after : [] })),
    );
  const settled = await storedOutcomes(db, returned.map(idOf));
  const missing = returned.filter((each) => !settled.has(idOf(each)));
  if (missing.length > 0) await commitCommands(services, missing, replay);
}

async function replay(writer: Writer, returned: Returned[], heldSubjects: Set<string>): Promise<never[]> {
  // A command that was logged while waiting is logged again when it applies, and only that entry is replayed.
  const settled = returned.filter(({ isWaiting }) => !isWaiting);
  const arriving = new Set(settled.map(idOf));
  await noteGaps(
    writer,
    returned.flatMap(({ after }) => after).filter((id) => !arriving.has(id)),
  );
  const blocked = new Set(await applyReturned(writer, settled, heldSubjects));
  const waiting = returned.filter((each) => each.isWaiting || blocked.has(each));
  if (waiting.length > 0) {
    // The tablet is about to drop its copy, so the server's own log keeps them.
    for (const { command, author, receivedAt } of waiting)
      writer.logged.push({ command, author, receivedAt, isWaiting: true });
    const waitingSince = writer.recovery.waitingSince ?? (await readSyncState(writer.trx)).version;
    writer.recovery = { ...writer.recovery, waitingSince };
  }
  if (waiting.length > 0 && writer.recovery.gaps.length === 0) await applyWaiting(writer);
  await closeGaps(writer);
  await reportMissingFiles(writer);
  return [];
}

/** Returns those that need a record which may be in a gap. With no gap, nothing more will come, and they are refused. */
async function applyReturned(
  writer: Writer,
  returned: LoggedCommand[],
  heldSubjects = new Set<string>(),
): Promise<LoggedCommand[]> {
  const mayWait = (): boolean => writer.recovery.gaps.length > 0;
  const results = await applyCommands(writer, returned, { known: LOGGED_COMMANDS, mayWait, heldSubjects });
  return returned.filter((_, index) => results[index]?.outcome === 'wait');
}

/** Takes the ids of commands that precede returned work. Each one with no receipt is a gap in the log. */
export async function noteGaps(writer: Writer, ids: string[]): Promise<void> {
  const settled = await storedOutcomes(writer.trx, ids);
  const found = ids.filter((id) => !settled.has(id));
  if (found.length === 0) return;
  writer.recovery = { ...writer.recovery, gaps: [...new Set([...writer.recovery.gaps, ...found])] };
  await writer.run(reportGap, { isOpen: true });
}

/** Closes the gaps that this commit fills, and runs what was waiting for them. */
export async function closeGaps(writer: Writer): Promise<void> {
  if (writer.recovery.gaps.length === 0) return;
  const settled = new Set(writer.receipts.map(({ id }) => id));
  const gaps = writer.recovery.gaps.filter((id) => !settled.has(id));
  if (gaps.length === writer.recovery.gaps.length) return;
  writer.recovery = { ...writer.recovery, gaps };
  if (gaps.length === 0) await writer.run(reportGap, { isOpen: false });
  await applyWaiting(writer);
  await closeGaps(writer);
}

export async function applyWaiting(writer: Writer): Promise<void> {
  const { waitingSince } = writer.recovery;
  if (waitingSince === null) return;
  const state = await readSyncState(writer.trx);
  const logged: LoggedCommand[][] = [];
  for await (const sealed of logPages(writer.trx, waitingSince))
    logged.push(openEntries(state, sealed).flatMap(({ commands }) => commands));
  await applyReturned(
    writer,
    [...logged, writer.logged].flat().filter(({ isWaiting }) => isWaiting),
  );
}

function idOf({ command }: LoggedCommand): string {
  return command.id.toLowerCase();
}
