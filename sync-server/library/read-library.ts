import type { Knex } from 'knex';
import { byNameAndDose, type Peptide } from '#shared-types/peptides/peptide.ts';
import { productPath, type LibraryLot, type LibraryProduct } from '#shared-types/public/library.ts';
import { isStorable } from '#shared-types/values/fields.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { selectLive } from '../data/rows.ts';
import { CannotVerify } from '../verification/cannot-verify.ts';
import { readRowsOfCodes } from '../verification/code-rows.ts';
import { judgeCode } from '../verification/find-batch.ts';
import type { LookupContext } from '../verification/lookup-context.ts';
import { presentPublicBatch, type JudgedBatch } from '../verification/present-batch.ts';
import { findLots } from './find-lots.ts';

export const LOTS_TO_A_PAGE = 12;

/** Those with a lot that was released, by name and dose. */
export async function listedPeptides(db: Knex): Promise<Peptide[]> {
  const released = db('batches').whereRaw(
    '"peptideId" = peptides.id and "wasReleased" and "deletedAt" is null',
  );
  return (await selectLive(db, 'peptides').whereExists(released).orderBy('id')).sort(byNameAndDose);
}

export async function peptideAt(db: Knex, slug: string): Promise<Peptide | undefined> {
  if (!isStorable(slug)) return undefined;
  return (await selectLive(db, 'peptides').where({ slug: slug.toLowerCase() }).orderBy('createdAt'))[0];
}

/** Each product with a page of its lots, judged as their own verify pages are. One with no lot to show is left out. */
export async function readProducts(
  context: LookupContext,
  peptides: Peptide[],
  { page = 1, size = LOTS_TO_A_PAGE, mostBad }: { page?: number; size?: number; mostBad?: number } = {},
): Promise<LibraryProduct[]> {
  // A list cannot leave out just the lots whose recall may be missing.
  if (context.isIncomplete) throw new CannotVerify();
  const { db, today } = context;
  const run = { start: (page - 1) * size, count: size + 1, mostBad };
  const found = groupBy(
    await findLots(
      db,
      peptides.map(({ id }) => id),
      today,
      run,
    ),
    ({ peptideId }) => peptideId,
  );
  const rows = await readRowsOfCodes(
    db,
    [...found.values()].flatMap((lots) => lots.slice(0, size).map(({ batchCode }) => batchCode)),
  );
  const onThoseRows: LookupContext = { ...context, rowsOfCode: () => Promise.resolve(rows) };

  const products: LibraryProduct[] = [];
  for (const { id: peptideId, slug } of peptides) {
    const own = found.get(peptideId) ?? [];
    const lots: LibraryLot[] = [];
    for (const { id, batchCode, isStocked } of own.slice(0, size)) {
      const batch = await rows.get('batches', id);
      const judged = batch && (await judgeCode(onThoseRows, batchCode, batch));
      if (!judged || !isListed(judged)) continue;
      lots.push({ ...presentPublicBatch(judged), isCurrent: isStocked && judged.verdict === 'verified' });
    }
    if (!lots[0]) continue;
    lots.sort(
      (a, b) =>
        Number(b.isCurrent) - Number(a.isCurrent) || b.manufactureDate.localeCompare(a.manufactureDate),
    );
    products.push({ ...lots[0].peptide, url: productPath(slug), lots, hasMoreLots: own.length > size });
  }
  return products;
}

/** Putting a lot back on hold takes back an approval that was a mistake. It hides no bad news. */
function isListed({ batch, recall, failedTests }: JudgedBatch): boolean {
  return (
    (batch.status !== 'pending' && batch.status !== 'testing') ||
    recall !== undefined ||
    failedTests.length > 0
  );
}
