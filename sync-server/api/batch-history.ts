import type { Knex } from 'knex';
import { BATCH_LABELS } from '#shared-types/batches/batch-fields.ts';
import { describeValue, isSame } from '#shared-types/commands/edit.ts';
import { FIRST_REPORT_SUFFIX } from '#shared-types/lab-reports/batch-view.ts';
import {
  BLANK_REPORT,
  nameReport,
  REPORT_LABELS,
  type LabReport,
} from '#shared-types/lab-reports/lab-report.ts';
import { PEPTIDE_LABELS } from '#shared-types/peptides/peptide.ts';
import { RECALL_LABELS, type Recall } from '#shared-types/recalls/recall.ts';
import type { HistoryEntry } from '#shared-types/recalls/replies.ts';
import { capitalised, counted } from '#shared-types/values/words.ts';
import type { RowHistory } from '../data/history.ts';

type HistoryEvent = Pick<HistoryEntry, 'event' | 'changes'>;
type StoredReceipt = Omit<HistoryEntry, keyof HistoryEvent> & { subjectId: string; changes: RowHistory[] };

const FIELD_LABELS: Record<string, string> = { batchCode: 'Batch code', ...BATCH_LABELS };
const OPENING_FIELDS = ['batchCode', 'quantity', 'status', 'expiryDate'];
/** The fields of its peptide that its vials verify as. */
const PRODUCT_FIELDS = ['name', 'dose', 'doseUnit'] as const;

/** All that was done to a batch, its lab reports, its recalls and the name of its product, in words, newest first. */
export async function readBatchHistory(
  db: Knex,
  batchId: string,
  recalls: Recall[],
  reports: LabReport[],
): Promise<HistoryEntry[]> {
  const batch = await db('batches').where({ id: batchId }).first<{ peptideId: string }>('peptideId');
  const receipts = await db('receipts')
    .whereIn('subjectId', [batchId, batch.peptideId, ...[...recalls, ...reports].map(({ id }) => id)])
    .where({ outcome: 'applied' })
    .orderBy('version', 'desc')
    .orderBy('position', 'desc')
    .select<StoredReceipt[]>(
      'id',
      'subjectId',
      'personName',
      { deviceName: 'authorName' },
      'madeAt',
      'receivedAt',
      'changes',
    );
  // What its peptide was called before the batch existed is no part of its history.
  const added = receipts.findLastIndex(({ changes }) =>
    changes.some(({ id, from }) => id === batchId && !from),
  );
  return (added < 0 ? receipts : receipts.slice(0, added + 1)).flatMap(
    ({ changes, subjectId, ...receipt }) => {
      const report = reports.find(({ id }) => id === subjectId);
      const events = report ? reportEvents(report, changes) : eventsIn(changes);
      return events.map((event, index) => ({ ...receipt, ...event, id: `${receipt.id}.${index}` }));
    },
  );
}

function eventsIn(rows: RowHistory[]): HistoryEvent[] {
  const of = (wanted: RowHistory['table']): RowHistory[] => rows.filter(({ table }) => table === wanted);
  return [
    ...of('recalls').flatMap(recallEvents),
    ...of('batches')
      .map(batchEvent)
      .filter(({ event, changes }) => event !== 'Edited' || changes.length > 0),
    ...of('peptides').flatMap(productEvents),
    ...markEvents(of('recallContacts')),
    ...(of('codeClaims').some(({ to }) => to?.deletedAt) ? [plain('Relabelling confirmed')] : []),
  ];
}

function plain(event: string): HistoryEvent {
  return { event, changes: [] };
}

function batchEvent({ from, to = {} }: RowHistory): HistoryEvent {
  if (from && 'deletedAt' in to) return plain(to.deletedAt ? 'Deleted' : 'Restored');
  const changes = changesOf(FIELD_LABELS, from ? Object.keys(to) : OPENING_FIELDS, { from, to });
  return { event: from ? 'Edited' : 'Added', changes };
}

/** What the batch's own fields did follows from the report, and is left out. */
function reportEvents(report: LabReport, rows: RowHistory[]): HistoryEvent[] {
  const { from, to } = rows.find(({ id }) => id === report.id) ?? {};
  if (!to) return [];
  const name = capitalised(nameReport(report));
  if (to.withdrawnAt) return [plain(`${name} withdrawn`)];
  // The report of a batch from release 1.0 is first stored when it is edited, so only the batch knows what it held.
  if (!from && report.id.endsWith(FIRST_REPORT_SUFFIX)) return eventsIn(rows);
  const changed = Object.keys(to).filter(
    (field) => from ?? !isSame(to[field], Reflect.get(BLANK_REPORT, field)),
  );
  const event = from ? ('withdrawnAt' in to ? 'restored' : 'edited') : 'added';
  return [{ event: `${name} ${event}`, changes: changesOf(REPORT_LABELS, changed, { from, to }) }];
}

function changesOf(
  labels: Record<string, string>,
  names: string[],
  { from, to = {} }: Pick<RowHistory, 'from' | 'to'>,
): HistoryEvent['changes'] {
  return Object.entries(labels)
    .filter(([name]) => names.includes(name))
    .map(([name, field]) =>
      name.endsWith('File')
        ? fileChange(field, from?.[name], to[name])
        : { field, from: from ? describeValue(name, from[name]) : null, to: describeValue(name, to[name]) },
    );
}

function productEvents({ from, to = {} }: RowHistory): HistoryEvent[] {
  if (!from) return [];
  const changes = PRODUCT_FIELDS.filter((name) => name in to).map((name) => ({
    field: PEPTIDE_LABELS[name],
    from: describeValue(name, from[name]),
    to: describeValue(name, to[name]),
  }));
  return changes.length > 0 ? [{ event: 'Its product was edited', changes }] : [];
}

function fileChange(field: string, oldHash: unknown, newHash: unknown): HistoryEvent['changes'][number] {
  if (typeof oldHash !== 'string') return { field, from: null, to: 'added' };
  return { field, from: null, to: newHash ? 'replaced' : 'removed', oldFile: oldHash };
}

/** In receipts from release 1.0, a recall can arrive already withdrawn. */
function recallEvents({ from, to = {} }: RowHistory): HistoryEvent[] {
  const changes = changesOf(RECALL_LABELS, Object.keys(to), { from, to });
  return [
    ...(to.withdrawnAt ? [plain('Recall withdrawn')] : []),
    ...(changes.length > 0 ? [{ event: from ? 'Recall edited' : 'Recalled', changes }] : []),
  ];
}

function markEvents(marks: RowHistory[]): HistoryEvent[] {
  if (marks.length === 0) return [];
  const state = marks.some(({ to }) => to?.deletedAt) ? 'not contacted' : 'contacted';
  return [plain(`${counted(marks.length, 'order')} marked as ${state}`)];
}
