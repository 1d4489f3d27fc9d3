import { codeStem } from '#shared-types/batches/batch-code.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { editInventoryItem } from '#shared-types/inventory/commands.ts';
import { countOf } from '#shared-types/inventory/count-stock.ts';
import { newId } from '#shared-types/values/random.ts';
import { PRODUCTS } from './catalogue.ts';
import type { Timeline } from './timeline.ts';

const DELIVERED = ['GHK050', 'SEL010', 'THY005'];

/** Yesterday's delivery, whose samples have yet to go to the lab. */
export function seedDelivery(timeline: Timeline): void {
  timeline.add(1, async (writer) => {
    for (const peptide of await writer.rows.all('peptides')) {
      const place = DELIVERED.indexOf(peptide.prefix);
      const product = PRODUCTS.find(({ prefix }) => prefix === peptide.prefix);
      if (place < 0 || !product) continue;
      await writer.run(createBatch, {
        id: newId(),
        inventoryItemId: newId(),
        peptideId: peptide.id,
        batchCode: `${codeStem(peptide)}D7V${place + 2}`,
        sellerName: 'Example Synthesis',
        supplierLot: `S-${7301 + place}`,
        priceCents: product.costCents,
        quantity: 50,
        manufactureDate: timeline.dateOf(21),
        expiryDate: timeline.dateOf(-709),
      });
    }
  });
}

/** A count of the A shelves, which agreed with the record. */
export function seedShelfCount(timeline: Timeline): void {
  timeline.add(9, async (writer) => {
    for (const { id: peptideId } of await writer.rows.all('peptides')) {
      for (const item of await writer.rows.findBy('inventoryItems', 'peptideId', peptideId)) {
        if (!item.location.startsWith('Shelf A')) continue;
        const count = countOf(item, item.stockLevel);
        await writer.run(editInventoryItem, { id: item.id, changes: {}, base: {}, count });
      }
    }
  });
}
