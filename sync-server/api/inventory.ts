import type { z } from 'zod';
import { editOf } from '#shared-types/commands/edit.ts';
import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import {
  addStock,
  createInventoryItem,
  deleteInventoryItem,
  editInventoryItem,
  removeStock,
} from '#shared-types/inventory/commands.ts';
import { countOf } from '#shared-types/inventory/count-stock.ts';
import type { InventoryItem, InventoryItemFields } from '#shared-types/inventory/inventory-item.ts';
import { newId } from '#shared-types/values/random.ts';
import { readJson } from '../http/body.ts';
import type { AdminRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';
import { execute, type Author } from '../store/execute.ts';
import { databaseSource, rowsById, selectLive } from '../store/rows.ts';
import type { Writer } from '../store/writer.ts';
import { presentItem, presentMovement, type InventoryItemReply } from './inventory-replies.ts';
import { paged, recordAt } from './lists.ts';
import { flagField, moneyField, numberField, requestBody, textField } from './request-fields.ts';
import { requireFields } from './required-fields.ts';

const itemFields = {
  batchNumber: textField,
  stockLevel: numberField,
  minStockLevel: numberField,
  maxStockLevel: numberField,
  unitCost: moneyField,
  supplier: textField,
  location: textField,
  notes: textField,
};

export const newInventoryItemBody = requestBody({ peptideId: textField, ...itemFields });
export const inventoryItemBody = requestBody({ ...itemFields, adjustmentReason: textField });
export const stockChangeBody = requestBody({
  quantity: numberField,
  reason: textField,
  notes: textField,
  force: flagField,
});

export function addInventoryRoutes(router: AdminRouter, services: Services): void {
  const { db } = services;

  /** Does `work` in one commit, and presents the item whose id it returns. */
  function change(author: Author, work: (writer: Writer) => Promise<string>): Promise<InventoryItemReply> {
    return execute(services, author, async (writer) => {
      const item = await recordAt(writer.rows, 'inventoryItems', await work(writer));
      return presentItem(item, await writer.rows.get('peptides', item.peptideId));
    });
  }

  router.get('/api/inventory', async (ctx) => {
    const items = await paged(
      ctx,
      selectLive(db, 'inventoryItems').orderBy('createdAt', 'desc').orderBy('id'),
    );
    const peptides = await rowsById(
      db,
      'peptides',
      items.map((item) => item.peptideId),
    );
    ctx.body = items.map((item) => presentItem(item, peptides.get(item.peptideId)));
  });

  router.get('/api/inventory/:id/movements', async (ctx) => {
    const { id } = await recordAt(databaseSource(db), 'inventoryItems', ctx.params.id);
    const movements = await paged(
      ctx,
      selectLive(db, 'movements').where('itemId', id).orderBy('sequence', 'desc'),
    );
    ctx.body = movements.map(presentMovement);
  });

  router.post('/api/inventory', async (ctx) => {
    const body = parseOrRefuse(newInventoryItemBody, await readJson(ctx));
    requireFields(body, ['peptideId']);
    const { unitCost, ...fields } = body;
    ctx.body = await change(ctx.state.author, async (writer) => {
      const peptide = await recordAt(writer.rows, 'peptides', body.peptideId);
      const id = newId();
      await writer.run(createInventoryItem, {
        ...fields,
        id,
        peptideId: peptide.id,
        unitCostCents: unitCost,
      });
      return id;
    });
    ctx.status = 201;
  });

  router.put('/api/inventory/:id', async (ctx) => {
    const body = parseOrRefuse(inventoryItemBody, await readJson(ctx));
    ctx.body = await change(ctx.state.author, async (writer) => {
      const stored = await recordAt(writer.rows, 'inventoryItems', ctx.params.id);
      await writer.run(editInventoryItem, editFrom(stored, body));
      return stored.id;
    });
  });

  for (const [path, command] of [
    ['add-stock', addStock],
    ['remove-stock', removeStock],
  ] as const) {
    router.post(`/api/inventory/:id/${path}`, async (ctx) => {
      const { force, ...body } = parseOrRefuse(stockChangeBody, await readJson(ctx));
      requireFields(body, ['quantity', 'reason']);
      ctx.body = await change(ctx.state.author, async (writer) => {
        const { id } = await recordAt(writer.rows, 'inventoryItems', ctx.params.id);
        await writer.run(command, parseOrRefuse(command.input, { ...body, id }), { force });
        return id;
      });
    });
  }

  router.delete('/api/inventory/:id', async (ctx) => {
    await execute(services, ctx.state.author, async (writer) => {
      const { id } = await recordAt(writer.rows, 'inventoryItems', ctx.params.id);
      await writer.run(deleteInventoryItem, { id });
    });
    ctx.body = { message: 'Inventory item deleted successfully' };
  });
}

function editFrom(
  stored: InventoryItem,
  { stockLevel, adjustmentReason, unitCost, ...fields }: z.output<typeof inventoryItemBody>,
): z.input<typeof editInventoryItem.input> {
  const isCount = stockLevel !== undefined && stockLevel !== stored.stockLevel;
  return {
    ...editOf<InventoryItemFields>(stored, { ...fields, unitCostCents: unitCost }),
    count: isCount ? countOf(stored, stockLevel, adjustmentReason) : undefined,
  };
}
