import type { Knex } from 'knex';
import { batchesWithCode } from '#shared-types/batches/batch-code.ts';
import type { Batch } from '#shared-types/batches/batch.ts';
import { linkKeyOf, resolveCode } from '#shared-types/batches/resolve-code.ts';
import { recallInForce, verdictOf, verdictOfCode, VERDICTS } from '#shared-types/batches/verdict.ts';
import type { Peptide } from '#shared-types/peptides/peptide.ts';
import type { PublicBatch } from '#shared-types/public/public-batch.ts';
import type { CalendarDate } from '#shared-types/values/calendar-date.ts';
import { isStorable } from '#shared-types/values/fields.ts';
import { databaseSource, selectLive } from '../store/rows.ts';
import { presentPublicBatch } from './present-batch.ts';

/** What a customer is told about whatever they typed or scanned. */
export async function findPublicBatch(
  db: Knex,
  scanned: string,
  today: CalendarDate,
): Promise<PublicBatch | undefined> {
  if (!isStorable(scanned)) return undefined;
  const byCode = async (code: string): Promise<PublicBatch | undefined> =>
    judge(db, await batchesWithCode(databaseSource(db), code), today);
  return resolveCode(scanned, {
    byCode,
    async byShortLink(linkKey) {
      const candidates = await selectLive(db, 'batches').whereRaw(
        'strpos(lower("shortLink"), lower(?)) > 0',
        [linkKey],
      );
      const [batch, another] = candidates.filter(
        (each) => each.shortLink !== '' && linkKeyOf(each.shortLink) === linkKey,
      );
      return batch && !another ? byCode(batch.batchCode) : undefined;
    },
  });
}

/** Of the batches that share a code, the customer is shown the worst. */
async function judge(db: Knex, batches: Batch[], today: CalendarDate): Promise<PublicBatch | undefined> {
  const source = databaseSource(db);
  const judged = [];
  for (const batch of batches) {
    const recall = await recallInForce(source, batch.id);
    judged.push({ batch, recall, verdict: verdictOf(batch, recall !== undefined, today) });
  }
  const [worst] = judged.sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
  if (!worst) return undefined;

  const peptide = (await source.get('peptides', worst.batch.peptideId)) as Peptide;
  const hashes = [peptide.imageFile, worst.batch.coaFile, worst.batch.qrFile].filter((hash) => hash !== null);
  return presentPublicBatch({
    ...worst,
    peptide,
    today,
    verdict: verdictOfCode(judged.map(({ verdict }) => verdict)),
    codeIsShared: judged.length > 1,
    storedFiles: new Set(
      hashes.length > 0 ? await db('storedFiles').whereIn('id', hashes).pluck<string[]>('id') : [],
    ),
  });
}
