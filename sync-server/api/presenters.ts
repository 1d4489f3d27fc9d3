import type { Knex } from 'knex';
import { z } from 'zod';
import { mapPlainFields, type PlainField, type PlainFields } from '#shared-types/batches/batch-fields.ts';
import type { Batch } from '#shared-types/batches/batch.ts';
import { failedTests } from '#shared-types/batches/lab-tests.ts';
import { verdictOf } from '#shared-types/batches/verdict.ts';
import { displayPath, filePath } from '#shared-types/files/file-rules.ts';
import { productLimitFields } from '#shared-types/lab-reports/limits.ts';
import type { Peptide } from '#shared-types/peptides/peptide.ts';
import { productPath } from '#shared-types/public/library.ts';
import { publicBatch } from '#shared-types/public/public-batch.ts';
import { shopToday } from '#shared-types/settings/read-settings.ts';
import { centsToDecimal } from '#shared-types/values/money.ts';
import { pick } from '#shared-types/values/objects.ts';
import { databaseSource, rowsById } from '../data/rows.ts';
import type { Services } from '../services.ts';
import { presentLabWork } from '../verification/present-batch.ts';

export const messageReply = z.object({ message: z.string() });

export const peptideReply = z.object({
  id: z.string(),
  ...publicBatch.shape.peptide.shape,
  ...productLimitFields.shape,
  libraryUrl: z.string().describe('Its page in the COA library, while that is on'),
  createdAt: z.iso.datetime(),
});
type PeptideReply = z.infer<typeof peptideReply>;

function replyFieldOf({ type, initial }: PlainField): z.ZodType {
  const value = type === 'whole' ? z.int() : z.string();
  return initial === undefined ? value : value.nullable();
}

export const batchReply = z.object({
  ...mapPlainFields(replyFieldOf),
  ...publicBatch.omit({ codeIsShared: true, isPastExpiry: true, recall: true, reports: true }).shape,
  peptideId: z.string(),
  peptide: peptideReply,
  sellerName: z.string().nullable().describe('Null for a packer'),
  price: z.string().nullable().describe('A decimal with two places, such as "18.75". Null for a packer'),
  quantity: z.int().describe('The vials received, not those left'),
  createdAt: z.iso.datetime(),
});
export type BatchReply = z.infer<typeof batchReply>;

export function presentPeptide(peptide: Peptide): PeptideReply {
  return {
    id: peptide.id,
    name: peptide.name,
    dose: peptide.dose,
    doseUnit: peptide.doseUnit,
    prefix: peptide.prefix,
    imageUrl: peptide.imageFile && displayPath(peptide.imageFile),
    ...pick(peptide, 'minPurity', 'minNetContentPercent', 'maxEndotoxin', 'endotoxinUnit'),
    libraryUrl: productPath(peptide.slug),
    createdAt: peptide.createdAt,
  };
}

/** Money is a decimal, and text that was not given is null. */
export function presentPlainFields(batch: Batch): Record<keyof PlainFields, string | number | null> {
  return mapPlainFields(({ name, type }) => {
    const value = batch[name] === '' ? null : batch[name];
    return type === 'money' && typeof value === 'number' ? centsToDecimal(value) : value;
  });
}

/** Batches as staff see them, each with its peptide, by id. */
export async function presentBatches(
  { db, clock }: Services,
  batches: Batch[],
): Promise<Map<string, BatchReply>> {
  const peptides = await rowsById(
    db,
    'peptides',
    batches.map((batch) => batch.peptideId),
  );
  const recalled = await recalledBatchIds(db);
  const today = await shopToday(databaseSource(db), clock());
  const present = (batch: Batch, peptide: Peptide) => ({
    id: batch.id,
    batchCode: batch.batchCode,
    peptideId: batch.peptideId,
    peptide: presentPeptide(peptide),
    ...presentPlainFields(batch),
    ...presentLabWork(batch),
    verdict: verdictOf(batch, recalled.has(batch.id), today),
    failedTests: failedTests(batch),
    coaUrl: batch.coaFile && filePath(batch.coaFile),
    qrCodeUrl: batch.qrFile && filePath(batch.qrFile),
    createdAt: batch.createdAt,
  });
  return new Map(
    batches.map((batch) => [
      batch.id,
      present(batch, peptides.get(batch.peptideId) as Peptide) as BatchReply,
    ]),
  );
}

export async function recalledBatchIds(db: Knex): Promise<Set<string>> {
  return new Set(await db('recalls').whereNull('withdrawnAt').pluck<string[]>('batchId'));
}
