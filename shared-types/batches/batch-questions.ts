import { findLive, type CommandTransaction } from '../commands/transaction.ts';
import { puritiesIn } from '../lab-reports/figures.ts';
import { shopToday } from '../settings/read-settings.ts';
import { daysBetween, formatDate, type CalendarDate } from '../values/calendar-date.ts';
import { formatMoney } from '../values/money.ts';
import { BATCH_LABELS, type BatchFields } from './batch-fields.ts';
import type { Batch } from './batch.ts';
import type { LabTest } from './lab-tests.ts';
import { linkKeyOf } from './resolve-code.ts';

/** In the order in which they happen. */
const PAST_EVENTS = ['manufactureDate', 'labDispatchDate', 'labReceiveDate', 'labResultsDate'] as const;
const LONGEST_SHELF_LIFE_DAYS = 3653;
/** What people write for "does not expire". It is no slip of the finger, as 2062 is. */
const NEVER = '2099';
/** A dearer vial is likely a price that was typed without its decimal point, such as 1250 for $12.50. */
const DEAREST_VIAL_CENTS = 1000_00;

type Results = Pick<BatchFields, 'purity' | 'labResultsDate'>;
type IsNew = (field: keyof BatchFields) => boolean;

/** Asks about what is possible but more likely a slip. A value that `before` already had is not asked about again. */
export async function askAboutBatch(tx: CommandTransaction, batch: Batch, before?: Batch): Promise<void> {
  if (!tx.canAsk) return;
  const isNew: IsNew = (field) => batch[field] !== before?.[field];
  const today = await shopToday(tx, tx.at);
  askAboutPastEvents(tx, batch, isNew, today);
  askAboutExpiry(tx, batch, isNew, today);
  if (isNew('priceCents') && batch.priceCents >= DEAREST_VIAL_CENTS)
    tx.ask(`The price is ${formatMoney(batch.priceCents)} for each vial.`);
  askAboutPurity(tx, batch.purity, before?.purity);
  if (isNew('shortLink') && batch.shortLink !== '') await askIfLinkIsTaken(tx, batch);
}

/** The same, for one of the batch's reports. A supplier's report is older than the shop's own dispatch to a lab. */
export async function askAboutResults(
  tx: CommandTransaction,
  batch: Batch,
  report: Results,
  before?: Results,
): Promise<void> {
  if (!tx.canAsk) return;
  const dates = {
    ...batch,
    labDispatchDate: null,
    labReceiveDate: null,
    labResultsDate: report.labResultsDate,
  };
  const isNew: IsNew = (field) => field === 'labResultsDate' && report[field] !== before?.[field];
  askAboutPastEvents(tx, dates, isNew, await shopToday(tx, tx.at));
  askAboutPurity(tx, report.purity, before?.purity);
}

function askAboutPurity(tx: CommandTransaction, { result }: LabTest, before: LabTest | undefined): void {
  if (result !== before?.result && puritiesIn(result).some(({ high }) => high > 100 && high < Infinity))
    tx.ask(`The purity, ${result}, is above 100%.`);
}

function askAboutPastEvents(tx: CommandTransaction, batch: Batch, isNew: IsNew, today: CalendarDate): void {
  const events = PAST_EVENTS.flatMap((field) => {
    const date = batch[field];
    return date ? [{ field, date, words: `${BATCH_LABELS[field].toLowerCase()}, ${formatDate(date)}` }] : [];
  });
  for (const { field, date, words } of events)
    if (isNew(field) && date > today) tx.ask(`The ${words}, is in the future.`);
  // A future date has been asked about already, and would make every later date look out of order.
  const past = events.filter(({ field, date }) => date <= today || !isNew(field));
  for (const [index, event] of past.entries()) {
    const earlier = past[index - 1];
    // A supplier's report is on file before the shop sends samples of its own.
    const isRetest = event.field === 'labResultsDate' && earlier?.field !== 'manufactureDate';
    if (earlier && event.date < earlier.date && (isNew(event.field) || (isNew(earlier.field) && !isRetest)))
      tx.ask(`The ${event.words}, is before the ${earlier.words}.`);
  }
}

function askAboutExpiry(tx: CommandTransaction, batch: Batch, isNew: IsNew, today: CalendarDate): void {
  const { manufactureDate, expiryDate, status } = batch;
  const expiry = `The expiry date, ${formatDate(expiryDate)},`;
  if (isNew('expiryDate') && expiryDate < today && status !== 'expired')
    tx.ask(`${expiry} has passed, so customers will be told that this batch has expired.`);
  const isLong =
    daysBetween(manufactureDate, expiryDate) > LONGEST_SHELF_LIFE_DAYS && !expiryDate.startsWith(NEVER);
  if (isLong && (isNew('expiryDate') || isNew('manufactureDate')))
    tx.ask(`${expiry} is more than ten years after the manufacture date, ${formatDate(manufactureDate)}.`);
}

/** Batches have no lookup by link, so this reads them all. */
async function askIfLinkIsTaken(tx: CommandTransaction, { id, shortLink }: Batch): Promise<void> {
  const linkKey = linkKeyOf(shortLink);
  for (const peptide of await tx.all('peptides')) {
    const batches = await findLive(tx, 'batches', 'peptideId', peptide.id);
    const other = batches.find((each) => each.id !== id && linkKeyOf(each.shortLink) === linkKey);
    if (other)
      return tx.ask(
        `Batch ${other.batchCode} already has this short link. Scanning it will then verify neither batch.`,
      );
  }
}
