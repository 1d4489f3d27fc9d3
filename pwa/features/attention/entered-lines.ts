import { BATCH_LABELS } from '#shared-types/batches/batch-fields.ts';
import { labTest } from '#shared-types/batches/lab-tests.ts';
import { describeValue } from '#shared-types/commands/edit.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { productName } from '#shared-types/peptides/peptide.ts';
import { formatDate, isCalendarDate } from '#shared-types/values/calendar-date.ts';
import { capitalised } from '#shared-types/values/words.ts';

/** One field of a command's input. It has a value, or fields of its own. */
export interface EnteredLine {
  label: string;
  value: string | EnteredLine[];
}

const LABELS = new Map<string, string>(Object.entries(BATCH_LABELS));

/** What the app adds so that it can sync. Nobody typed it. */
const BOOKKEEPING = /^(base|stamps|slipToken|password|seen([A-Z].*)?)$/;
const ID = /^id$|Ids?$/;

/** Any command's input as a person would read it, with records named where this device knows them. It may be malformed. */
export async function enteredLines(rows: RowSource, input: unknown, isEdit = false): Promise<EnteredLine[]> {
  if (typeof input !== 'object' || input === null) return [{ label: 'Value', value: wordsFor('', input) }];
  const lines: EnteredLine[] = [];
  for (const [key, value] of Object.entries(input as Record<string, unknown>)) {
    const label = Array.isArray(input) ? `${Number(key) + 1}` : labelOf(key);
    // An empty field says something only where it was emptied.
    if (BOOKKEEPING.test(key) || (!isEdit && (value === '' || value === null))) continue;
    if (ID.test(key)) {
      for (const id of [value].flat()) {
        const record = typeof id === 'string' ? await recordNamed(rows, id) : undefined;
        if (record) lines.push(record);
        else if (key === 'batchId' || key === 'peptideId') lines.push({ label, value: 'Not on this device' });
      }
    } else if (typeof value !== 'object' || value === null || labTest.safeParse(value).success)
      lines.push({ label, value: wordsFor(key, value) });
    else {
      const inner = await enteredLines(rows, value, key === 'changes');
      if (inner.length > 0) lines.push({ label, value: inner });
    }
  }
  return lines;
}

/** "unitCostCents" is "Unit cost". */
function labelOf(key: string): string {
  const words = key.replace(/(Cents|Id)$/, '').replace(/^is(?=[A-Z])/, '');
  return LABELS.get(key) ?? capitalised(words.replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
}

function wordsFor(key: string, value: unknown): string {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value !== 'string' || value === '') return describeValue(key, value);
  if (key.endsWith('File')) return 'A file';
  return isCalendarDate(value) ? formatDate(value) : value;
}

async function recordNamed(rows: RowSource, id: string): Promise<EnteredLine | undefined> {
  const order = await rows.get('orders', id);
  if (order) return { label: 'Order', value: order.orderNumber };
  const part = (await rows.get('labReports', id)) ?? (await rows.get('recalls', id));
  const batch = await rows.get('batches', part?.batchId ?? id);
  if (batch) return { label: 'Batch', value: batch.batchCode };
  const item = await rows.get('inventoryItems', id);
  const peptide = await rows.get('peptides', item?.peptideId ?? id);
  const code = item?.batchNumber ? ` (${item.batchNumber})` : '';
  return peptide && { label: item ? 'Stock of' : 'Peptide', value: productName(peptide) + code };
}
