import type { Knex } from 'knex';
import { z } from 'zod';
import { fixPublicUrl } from '#shared-types/settings/commands.ts';
import { DAY_MS } from '#shared-types/values/calendar-date.ts';
import { reportState } from '../data/report-state.ts';
import { readServerValue, writeServerValue } from '../data/server-values.ts';
import type { Services } from '../services.ts';

/** When the newest backup that was taken off the server was made. Until there is one, when the shop's work began. */
export const COPIED_KEY = 'backupCopiedAt';
const DAYS = 30;

/** For a backup that was downloaded, written by the `backup` command, or brought from elsewhere to be restored. */
export async function noteCopy(db: Knex, madeAt: Date, now = new Date()): Promise<void> {
  const noted = await readCopiedAt(db);
  // A time in the future came from a clock that was wrong.
  if (!noted || noted < madeAt || noted > now) await writeServerValue(db, COPIED_KEY, madeAt);
}

/** The daily backups share a disk with what they protect, so the bell asks for a copy each month. */
export async function reviewCopies(services: Services): Promise<void> {
  const now = services.clock();
  const since = (await readCopiedAt(services.db)) ?? (await noteStartOfWork(services.db)) ?? now;
  const months = Math.floor((now.getTime() - since.getTime()) / (DAYS * DAY_MS));
  const message = `The server has no record of a backup being downloaded in the last ${DAYS} days. Its daily backups would be lost with its disk. Download one, and keep it on another machine.`;
  await reportState(
    services,
    'backup-not-copied',
    months > 0 ? { message, facts: `${since.toISOString()} ${months}` } : null,
  );
}

function readCopiedAt(db: Knex): Promise<Date | undefined> {
  return readServerValue(db, COPIED_KEY, z.coerce.date());
}

async function noteStartOfWork(db: Knex): Promise<Date | undefined> {
  const { at } = await db('receipts')
    .whereNot({ name: fixPublicUrl.name })
    .first<{ at: string | null }>(db.raw('min("receivedAt") as at'));
  if (at === null) return undefined;
  await db('serverValues')
    .insert({ key: COPIED_KEY, value: JSON.stringify(at) })
    .onConflict('key')
    .ignore();
  return new Date(at);
}
