import type { Knex } from 'knex';
import { LAB_TESTS, NOT_DONE } from '#shared-types/batches/lab-tests.ts';
import type { CalendarDate } from '#shared-types/values/calendar-date.ts';

export interface FoundLot {
  id: string;
  peptideId: string;
  batchCode: string;
  isStocked: boolean;
}

const RELEASED = `batch."peptideId" = product.id and batch."wasReleased" and batch."deletedAt" is null`;
const IN_DATE = `batch."expiryDate" >= :today`;
const RECALLED = `batch.id in (select "batchId" from recalls where "withdrawnAt" is null)`;
/** Only orders the lots and leaves out those on hold. What is said of a lot comes from its verdict. */
const BAD_NEWS = `(${[
  `batch.status = 'rejected'`,
  RECALLED,
  ...LAB_TESTS.map(
    (test) =>
      `(batch."${test}"->>'result' <> '' and batch."${test}"->>'pass' = 'false' and batch."${test}"->>'result' !~* :notDone)`,
  ),
].join(' or ')})`;
const NOT_A_RESULT = `${NOT_DONE.source}|^n[./]? ?a[.]?$`;
/** Approved, with `availableOf` above zero. It is in SQL so that a page reads only the lots that it shows. */
const STOCKED = `batch.status = 'approved' and coalesce(
  (select sum(item."stockLevel") from "codeClaims" claim join "inventoryItems" item on item."batchKey" = claim."codeKey"
   where claim."batchId" = batch.id and claim."deletedAt" is null and item."deletedAt" is null
     and coalesce(item."bookedForBatchId", batch.id) = batch.id),
  batch.quantity - batch."packedQuantity" + batch."returnedQuantity" - batch."writtenOffQuantity" - batch."unreturnedQuantity"
) > 0`;

const lotsWhere = (rank: number, condition: string, limit = ':end', first = ''): string => `(
  select ${rank} as rank, batch.id, batch."peptideId", batch."batchCode", batch."manufactureDate"
  from batches batch where ${RELEASED} and ${condition}
  order by ${first} batch."manufactureDate" desc, batch.id limit ${limit})`;

/** Bad news comes first, and of that recalls, so that no number of other lots can push it off the first page. */
const LOTS = `
  select lot.id, lot."peptideId", lot."batchCode", lot.rank = 2 as "isStocked"
  from unnest(cast(:ids as text[])) as product(id), lateral (
    ${lotsWhere(1, `${IN_DATE} and ${BAD_NEWS}`, ':mostBad', `${RECALLED} desc,`)}
    union all ${lotsWhere(2, `${IN_DATE} and not ${BAD_NEWS} and ${STOCKED}`)}
    union all ${lotsWhere(3, `not (${IN_DATE} and (${BAD_NEWS} or ${STOCKED})) and (batch.status not in ('pending', 'testing') or ${BAD_NEWS})`)}
    offset :start limit :count
  ) as lot
  order by lot.rank, lot."manufactureDate" desc, lot.id`;

interface Run {
  start: number;
  count: number;
  /** Keeps room for the lots in stock, in a run that has no next page. */
  mostBad?: number;
}

/** For each product, a run of its released lots: those in date with bad news, then those in stock, then the rest. */
export async function findLots(
  db: Knex,
  ids: string[],
  today: CalendarDate,
  { start, count, mostBad }: Run,
): Promise<FoundLot[]> {
  const end = start + count;
  const values = { ids, today, start, count, end, mostBad: mostBad ?? end, notDone: NOT_A_RESULT };
  return (await db.raw<{ rows: FoundLot[] }>(LOTS, values).options({ name: 'library-lots' })).rows;
}
