import type { Knex } from 'knex';
import type { Batch } from '#shared-types/batches/batch.ts';
import { verdictOf } from '#shared-types/batches/verdict.ts';
import { displayPath, filePath } from '#shared-types/files/file-rules.ts';
import type { Peptide } from '#shared-types/peptides/peptide.ts';
import { centsToDecimal } from '#shared-types/values/money.ts';
import type { Services } from '../services.ts';
import { databaseSource, rowsById } from '../store/rows.ts';
import { shopToday } from '../store/shop-today.ts';
import { presentLabWork } from '../verification/present-batch.ts';

export function presentPeptide(peptide: Peptide): object {
  return {
    id: peptide.id,
    name: peptide.name,
    dose: peptide.dose,
    doseUnit: peptide.doseUnit,
    prefix: peptide.prefix,
    imageUrl: peptide.imageFile && displayPath(peptide.imageFile),
    createdAt: peptide.createdAt,
  };
}

/** Batches as staff see them, each with its peptide, by id. */
export async function presentBatches(
  { db, clock }: Services,
  batches: Batch[],
): Promise<Map<string, object>> {
  const peptides = await rowsById(
    db,
    'peptides',
    batches.map((batch) => batch.peptideId),
  );
  const recalled = await recalledBatchIds(db);
  const today = await shopToday(databaseSource(db), clock());
  const present = (batch: Batch, peptide: Peptide | undefined): object => ({
    id: batch.id,
    batchCode: batch.batchCode,
    peptideId: batch.peptideId,
    peptide: peptide && presentPeptide(peptide),
    sellerName: batch.sellerName,
    price: centsToDecimal(batch.priceCents),
    quantity: batch.quantity,
    manufactureDate: batch.manufactureDate,
    expiryDate: batch.expiryDate,
    status: batch.status,
    verdict: verdictOf(batch, recalled.has(batch.id), today),
    supplierLot: batch.supplierLot || null,
    labName: batch.labName || null,
    labReportNumber: batch.labReportNumber || null,
    ...presentLabWork(batch),
    shortLink: batch.shortLink || null,
    coaUrl: batch.coaFile && filePath(batch.coaFile),
    qrCodeUrl: batch.qrFile && filePath(batch.qrFile),
    createdAt: batch.createdAt,
  });
  return new Map(batches.map((batch) => [batch.id, present(batch, peptides.get(batch.peptideId))]));
}

export async function recalledBatchIds(db: Knex): Promise<Set<string>> {
  return new Set(await db('recalls').whereNull('withdrawnAt').pluck<string[]>('batchId'));
}
