import { newId, newToken, randomText } from '#shared-types/values/random.ts';

/* Valid inputs for commands, with only what a test cares about left to say. */

export const TODAY = '2026-06-15';

/** Counted, since random numbers repeat among a few thousand, and two orders with one number are one order. */
let lastOrderNumber = 10_000_000;

export function aPeptide(fields = {}) {
  return { id: newId(), name: 'BPC-157', dose: 10, doseUnit: 'mg' as const, prefix: 'BPC010', ...fields };
}

export function aBatch(peptide: { id: string }, fields = {}) {
  return {
    id: newId(),
    peptideId: peptide.id,
    batchCode: `BPC010${randomText('ABCDEFGHJK', 12)}`,
    sellerName: 'Northfield Synthesis',
    priceCents: 1875,
    quantity: 100,
    manufactureDate: '2026-01-15',
    expiryDate: '2028-03-01',
    status: 'approved' as const,
    ...fields,
  };
}

export function anOrder(batches: { id: string; take?: number }[], fields = {}) {
  return {
    id: newId(),
    slipToken: newToken(),
    orderNumber: String(++lastOrderNumber),
    orderDate: TODAY,
    packedOn: TODAY,
    batches: batches.map(({ id, take }) => ({ batchId: id, quantity: take })),
    ...fields,
  };
}

export function aRecall(batch: { id: string }, fields = {}) {
  return {
    id: newId(),
    batchId: batch.id,
    reason: 'Retest failed',
    publicNotice: 'Please stop using this batch.',
    recalledOn: TODAY,
    ...fields,
  };
}
