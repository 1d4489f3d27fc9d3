import { defineCommand } from '../commands/command.ts';
import { restorePeptideIfDeleted } from '../commands/tombstones.ts';
import { mustBeNew, mustGet } from '../commands/transaction.ts';
import { addInventoryItem } from '../inventory/add-item.ts';
import { saveThroughView } from '../lab-reports/view-edits.ts';
import { rowId } from '../values/fields.ts';
import { withDefaults } from '../values/objects.ts';
import { allowedStatus } from './approval.ts';
import { batchCodeField } from './batch-code.ts';
import { BATCH_DEFAULTS, batchFields, REQUIRED_BATCH_FIELDS } from './batch-fields.ts';
import { askAboutBatch } from './batch-questions.ts';
import { refuseImpossibleDates } from './batch.ts';
import { claimCode } from './code-claims.ts';

export const createBatch = defineCommand({
  name: 'batches.create',
  title: 'Add a batch',
  input: batchFields.partial().extend({
    ...batchFields.pick(REQUIRED_BATCH_FIELDS).shape,
    id: rowId,
    peptideId: rowId,
    batchCode: batchCodeField,
    /** Books the batch's vials into a new inventory item with this id. */
    inventoryItemId: rowId.optional(),
  }),
  async run(tx, { inventoryItemId, ...input }) {
    refuseImpossibleDates(input);
    await mustBeNew(tx, 'batches', input.id);
    await restorePeptideIfDeleted(tx, await mustGet(tx, 'peptides', input.peptideId));
    const entered = tx.create('batches', {
      ...withDefaults(BATCH_DEFAULTS, input),
      packedQuantity: 0,
      returnedQuantity: 0,
      writtenOffQuantity: 0,
      unreturnedQuantity: 0,
      wasReleased: false,
      stamps: {},
    });
    const batch = {
      ...(await saveThroughView(tx, entered)),
      status: await allowedStatus(tx, entered, 'pending'),
    };
    tx.put('batches', batch);
    await claimCode(tx, batch);
    await askAboutBatch(tx, batch);
    if (inventoryItemId === undefined) return;
    await addInventoryItem(
      tx,
      {
        id: inventoryItemId,
        peptideId: batch.peptideId,
        batchNumber: batch.batchCode,
        stockLevel: batch.quantity,
        maxStockLevel: Math.max(1000, batch.quantity),
        unitCostCents: batch.priceCents,
        supplier: batch.sellerName,
      },
      batch.id,
    );
  },
});
