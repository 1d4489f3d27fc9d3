import { codeStem } from '#shared-types/batches/batch-code.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { FILE_RULES } from '#shared-types/files/file-rules.ts';
import { createInventoryItem, removeStock } from '#shared-types/inventory/commands.ts';
import { addReport } from '#shared-types/lab-reports/commands.ts';
import { productName } from '#shared-types/peptides/peptide.ts';
import { recallBatch } from '#shared-types/recalls/commands.ts';
import { newId } from '#shared-types/values/random.ts';
import { prepareFile, type PreparedFile } from '../files/prepare-file.ts';
import type { BatchPlan, Product } from './catalogue.ts';
import { dispatchOf, endotoxinReportAfter, labReportOf, type LabWork } from './lab-work.ts';
import { LAB_DAYS } from './sales.ts';
import { drawSampleCoa } from './sample-coa.ts';
import type { SeededRandom } from './seeded-random.ts';
import type { Timeline } from './timeline.ts';

const SELLERS = ['Example Synthesis', 'Sample Biolabs', 'Demo Chemical'];
const CODE_LETTERS = 'ACDEFHKMNPRTWX'.split('');
const LAB_VIALS = 2;

export interface SeededBatch {
  id: string;
  batchCode: string;
  /** For a batch that is at the lab: the certificate that has yet to be added. */
  awaitedCoa: Buffer | undefined;
}

interface BatchStory {
  peptideId: string;
  product: Product;
  plan: BatchPlan;
  vialsSold: number;
}

/** A batch from its arrival: booked in, sampled for the lab, and perhaps written off or recalled. */
export async function seedBatch(
  timeline: Timeline,
  random: SeededRandom,
  story: BatchStory,
): Promise<SeededBatch> {
  const { peptideId, product, plan, vialsSold } = story;
  const { arrivedDaysAgo, status = 'approved' } = plan;
  const arrivedOn = timeline.dateOf(arrivedDaysAgo);
  const sampled = status === 'pending' ? 0 : LAB_VIALS;
  const writtenOff = status === 'expired' ? 48 : 0;
  const pair = (): string => random.pick(CODE_LETTERS) + random.between(2, 9);
  const batch = {
    id: newId(),
    peptideId,
    batchCode: codeStem(product) + pair() + pair(),
    status,
    sellerName: random.pick(SELLERS),
    supplierLot: `S-${random.between(1000, 9999)}`,
    priceCents: product.costCents,
    quantity: plan.left + vialsSold + sampled + writtenOff,
    manufactureDate: timeline.dateOf(arrivedDaysAgo + random.between(14, 40)),
    expiryDate: timeline.dateOf(-plan.expiresInDays),
  };
  const results = status === 'pending' ? undefined : labReportOf(product, plan, arrivedOn, random);
  const draw = async (work: LabWork): Promise<PreparedFile> =>
    prepareFile(await drawSampleCoa(productName(product), { ...batch, ...work }), FILE_RULES.coa);
  const isAwaited = status === 'testing' && !plan.hasFailed && !plan.hasPassed;
  const report = isAwaited ? undefined : results;
  const coa = report && (await draw(report));
  const labWork = report ?? (status === 'testing' ? dispatchOf(arrivedOn) : {});
  const isForSale = status === 'approved' && plan.recalledDaysAgo === undefined && plan.expiresInDays >= 0;
  const item = {
    id: newId(),
    peptideId,
    batchNumber: batch.batchCode,
    stockLevel: batch.quantity,
    unitCostCents: batch.priceCents,
    supplier: batch.sellerName,
    location: isForSale ? `Shelf ${random.pick(['A', 'B', 'C'])}${random.between(1, 4)}` : 'Quarantine',
  };

  timeline.add(
    arrivedDaysAgo,
    async (writer) => {
      await writer.run(createBatch, { ...batch, ...labWork, coaFile: coa?.id });
      await writer.run(createInventoryItem, item);
    },
    coa,
  );
  if (report && status === 'approved' && arrivedDaysAgo > LAB_DAYS) {
    const second = endotoxinReportAfter(report);
    const file = await draw(second);
    const input = {
      ...second,
      id: newId(),
      batchId: batch.id,
      printedLot: batch.batchCode,
      coaFile: file.id,
    };
    timeline.add(arrivedDaysAgo - LAB_DAYS, (writer) => writer.run(addReport, input), file);
  }
  if (sampled > 0)
    timeline.add(arrivedDaysAgo - 1, (writer) =>
      writer.run(removeStock, { id: item.id, quantity: sampled, reason: 'lab_sample' }),
    );
  if (writtenOff > 0)
    timeline.add(-plan.expiresInDays - 1, (writer) =>
      writer.run(removeStock, { id: item.id, quantity: writtenOff, reason: 'expired' }),
    );
  if (plan.recalledDaysAgo !== undefined) {
    const recall = {
      id: newId(),
      batchId: batch.id,
      reason: `The supplier reported a sealing fault in lot ${batch.supplierLot}.`,
      publicNotice:
        'Some vials of this batch were not sealed properly. Please set yours aside and contact us for a replacement.',
      recalledOn: timeline.dateOf(plan.recalledDaysAgo),
    };
    timeline.add(plan.recalledDaysAgo, (writer) => writer.run(recallBatch, recall));
  }
  const awaited = isAwaited && results && (await draw({ ...results, labResultsDate: timeline.dateOf(0) }));
  return { ...batch, awaitedCoa: awaited ? awaited.bytes : undefined };
}
