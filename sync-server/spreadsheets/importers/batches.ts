import { batchesWithCode, codeKeyOf, isCodeTaken } from '#shared-types/batches/batch-code.ts';
import { BATCH_LABELS, type BatchFields } from '#shared-types/batches/batch-fields.ts';
import type { Batch } from '#shared-types/batches/batch.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { editBatch } from '#shared-types/batches/edit-batch.ts';
import { limitsFor } from '#shared-types/lab-reports/limits.ts';
import { readLimits } from '#shared-types/lab-reports/read-limits.ts';
import { productName } from '#shared-types/peptides/peptide.ts';
import { recallBatch } from '#shared-types/recalls/commands.ts';
import { isInForce } from '#shared-types/recalls/recall.ts';
import { readSettings, shopToday } from '#shared-types/settings/read-settings.ts';
import { NEEDED_COLUMNS } from '#shared-types/spreadsheets/columns.ts';
import { counted } from '#shared-types/values/words.ts';
import type { RunOptions, Writer } from '../../data/writer.ts';
import { spellDate } from '../cells/dates.ts';
import type { FileRow } from '../reading/read-rows.ts';
import { batchFieldsIn, whyFileMayNot } from './batch-values.ts';
import { Catalogue } from './catalogue.ts';
import {
  combined,
  hasValues,
  leaveAlone,
  noteRepeats,
  runForRow,
  type Group,
  type Importer,
  type ImportJob,
} from './importer.ts';
import { countUpdate, editFor, formerValuesOf, type FormerValues } from './updates.ts';

type Values = FileRow<'batches'>;

/** Reads ahead the batches that answer to these codes. */
export async function prefetchBatches({ stored }: Writer, codes: string[]): Promise<Batch[]> {
  const claims = await stored.prefetch('codeClaims', 'codeKey', codes.map(codeKeyOf));
  const ids = claims.map(({ batchId }) => batchId);
  await stored.prefetch('recalls', 'batchId', ids);
  const batches = await stored.prefetch('batches', 'id', ids);
  await stored.prefetch(
    'peptides',
    'id',
    batches.map(({ peptideId }) => peptideId),
  );
  return batches;
}

export const batchImporter: Importer<'batches'> = {
  keyOf: (row, findings) =>
    hasValues<'batches'>(findings, row, ['batchCode']) ? codeKeyOf(row.batchCode ?? '') : undefined,

  async prepare(job, groups) {
    const { writer, findings } = job;
    const known = await prefetchBatches(
      writer,
      groups.map(([{ batchCode = '' }]) => batchCode),
    );
    const catalogue = await Catalogue.read(writer.trx);
    const reports = await writer.stored.prefetch(
      'labReports',
      'batchId',
      known.map(({ id }) => id),
    );
    const formerValues = await formerValuesOf(writer.trx, [...known, ...reports]);

    return async (group) => {
      const [{ row, batchCode = '' }] = group;
      const [stored, another] = await batchesWithCode(writer.rows, batchCode);
      const isNew = !stored && !(await isCodeTaken(writer.rows, batchCode));
      if (isNew && group.length > 1 && isOneRowEach(group)) return createSharing(job, catalogue, group);
      if (!isOneRowEach(group)) noteRepeats(findings, `Batch ${batchCode}`, group);
      if (another) return leaveAlone(job, row, `Two batches answer to ${batchCode}, so neither was changed.`);
      if (!stored && !isNew)
        return leaveAlone(
          job,
          row,
          `Batch ${batchCode} was deleted or given a new code. A code is never used again.`,
        );
      const values = combined(findings, `Batch ${batchCode}`, group, ['batchCode']);
      await (stored
        ? update(job, catalogue, formerValues, values, stored)
        : create(job, catalogue, values, writer.stored.newId()));
    };
  },
};

function isOneRowEach(rows: Values[]): boolean {
  return new Set(rows.flatMap(({ sharedCodeIndex }) => sharedCodeIndex ?? [])).size === rows.length;
}

/** Their vials carry one code, so they arrive as they would from two tablets: both kept, and under the bell. */
async function createSharing(job: ImportJob, catalogue: Catalogue, rows: Group<'batches'>): Promise<void> {
  // Made at one moment, they keep their order by their ids.
  const stem = job.writer.stored.newId();
  for (const values of rows) {
    const id = `${stem}-${String(values.sharedCodeIndex).padStart(2, '0')}`;
    await create(job, catalogue, values, id, { phase: 'sync' });
  }
  const [{ row, batchCode }] = rows;
  job.findings.note({
    row,
    message: `${rows.length} batches share the code ${batchCode}. That goes under the bell, and customers are not shown “Product Verified” for it.`,
  });
}

async function create(
  job: ImportJob,
  catalogue: Catalogue,
  values: Values,
  id: string,
  options?: RunOptions,
): Promise<void> {
  const { writer, findings } = job;
  const { row, batchCode = '' } = values;
  const peptide = values.peptideName === undefined ? undefined : catalogue.find(values, findings);
  const limits = peptide ? limitsFor(await readSettings(writer.rows), peptide) : {};
  const fields = batchFieldsIn(values, undefined, limits, findings) as BatchFields;
  if (!hasValues<'batches'>(findings, values, NEEDED_COLUMNS.batches) || !peptide) return;

  await runForRow(job, row, createBatch, { ...fields, id, batchCode, peptideId: peptide.id }, options);
  const batch = await writer.rows.get('batches', id);
  if (!batch) return;
  const state = (await carryRecall(job, values, batch)) ? 'recalled' : batch.status;
  const details = `${productName(peptide)}, ${counted(batch.quantity, 'vial')}, ${state}, expires ${spellDate(batch.expiryDate)}`;
  findings.change({ row, action: 'create', record: `Batch ${batchCode}`, details });
}

async function update(
  job: ImportJob,
  catalogue: Catalogue,
  formerValues: FormerValues,
  values: Values,
  stored: Batch,
): Promise<void> {
  const { row } = values;
  const record = `Batch ${stored.batchCode}`;
  const own = catalogue.byId.get(stored.peptideId);
  if (own && !catalogue.matching({ ...values, peptideName: values.peptideName ?? own.name }).includes(own)) {
    const message = `${record} already exists, and is ${productName(own)}. A batch cannot change its peptide.`;
    return job.findings.problem({ row, column: 'peptideName', message });
  }
  const wanted = batchFieldsIn(
    values,
    stored,
    await readLimits(job.writer.rows, stored.peptideId),
    job.findings,
  );
  const forbids = (field: keyof BatchFields): string | undefined => whyFileMayNot(field, stored, wanted);
  const { edit, details } = editFor<BatchFields>(job, {
    row,
    record,
    stored,
    wanted,
    labels: BATCH_LABELS,
    formerValues,
    forbids,
  });
  if (details.length > 0) await runForRow(job, row, editBatch, edit);
  if (await carryRecall(job, values, stored)) details.push('Recalled');
  countUpdate(job, row, record, details);
}

/** A recall travels with its batch, or another shop would show the batch as verified. True if one was made. */
async function carryRecall(job: ImportJob, values: Values, batch: Batch): Promise<boolean> {
  const { writer, findings } = job;
  const { row, recallDate, recallReason, recallNotice } = values;
  if ((recallDate ?? recallReason ?? recallNotice) === undefined) return false;
  const recalls = await writer.rows.findBy('recalls', 'batchId', batch.id);
  if (recalls.length > 0 && !recalls.some(isInForce))
    findings.note({ row, message: `The recall of batch ${batch.batchCode} was withdrawn, and stays so.` });
  if (recalls.length > 0 || !hasValues<'batches'>(findings, values, ['recallReason', 'recallNotice']))
    return false;
  await runForRow(job, row, recallBatch, {
    id: writer.stored.newId(),
    batchId: batch.id,
    reason: recallReason ?? '',
    publicNotice: recallNotice ?? '',
    recalledOn: recallDate ?? (await shopToday(writer.rows, writer.now)),
  });
  return true;
}
