import { z } from 'zod';
import { isInGroup, type BatchGroup } from '#shared-types/batches/batch-groups.ts';
import { EVIDENCE_FIELDS, verdictOf, type Evidence } from '#shared-types/batches/verdict.ts';
import { readSettings } from '#shared-types/settings/read-settings.ts';
import { dateIn } from '#shared-types/values/calendar-date.ts';
import { databaseSource } from '../data/rows.ts';
import { route, type Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import { recalledBatchIds } from './presenters.ts';

const statsReply = z.object({
  totalPeptides: z.int(),
  activeBatches: z.int().describe('Batches whose verdict is `verified`'),
  pendingTests: z.int().describe('Batches that are pending or in testing'),
  expiringSoon: z.int().describe('Active batches that expire within the days given in Settings'),
});

export function statsRoute(services: Services): Route {
  return route('GET /api/stats', {
    access: 'owner',
    id: 'getStats',
    summary: "Get the dashboard's counts",
    reply: statsReply,
    handle: () => readStats(services),
  });
}

async function readStats({ db, clock }: Services): Promise<z.infer<typeof statsReply>> {
  const { timeZone, expiringSoonDays } = await readSettings(databaseSource(db));
  const today = dateIn(timeZone, clock());
  const recalled = await recalledBatchIds(db);
  const peptideIds = await db('peptides').whereNull('deletedAt').pluck<string[]>('id');
  const batches = await db('batches')
    .whereNull('deletedAt')
    .select<(Evidence & { id: string })[]>('id', ...EVIDENCE_FIELDS);
  const entries = batches.map((batch) => ({
    batch,
    verdict: verdictOf(batch, recalled.has(batch.id), today),
  }));
  const count = (group: BatchGroup): number =>
    entries.filter((entry) => isInGroup(group, entry, { today, expiringSoonDays })).length;
  return {
    totalPeptides: peptideIds.length,
    activeBatches: count('active'),
    pendingTests: count('pending-tests'),
    expiringSoon: count('expiring-soon'),
  };
}
