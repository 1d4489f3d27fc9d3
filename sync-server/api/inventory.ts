import { z } from 'zod';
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
import {
  inventoryItemFields,
  type InventoryItem,
  type InventoryItemFields,
} from '#shared-types/inventory/inventory-item.ts';
import { wholeNumber } from '#shared-types/values/fields.ts';
import { newId } from '#shared-types/values/random.ts';
import { PACKER_ROWS } from '../access/packer-view.ts';
import { execute } from '../data/execute.ts';
import type { Author } from '../data/history.ts';
import { databaseSource, rowsById, selectLive } from '../data/rows.ts';
import type { Writer } from '../data/writer.ts';
import { WARNING } from '../http/errors.ts';
import { jsonBody } from '../http/request-body.ts';
import { route, type Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import {
  inventoryItemReply,
  movementReply,
  presentItem,
  presentMovement,
  type InventoryItemReply,
} from './inventory-replies.ts';
import { paged, pagingQuery, recordAt } from './lists.ts';
import { messageReply } from './presenters.ts';
import { flagField, moneyField, numberField, requestBody, textField } from './request-fields.ts';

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

const rules = { ...inventoryItemFields.shape, stockLevel: wholeNumber('Stock level', 0) };
const newItemBody = requestBody({ peptideId: textField, ...itemFields });
const itemBody = requestBody({ ...itemFields, adjustmentReason: textField });
const stockChangeBody = requestBody({
  quantity: numberField,
  reason: textField,
  notes: textField,
  force: flagField,
});

const STOCK_CHANGES = [
  { path: 'add-stock', command: addStock, id: 'addStock', summary: 'Add stock' },
  {
    path: 'remove-stock',
    command: removeStock,
    id: 'removeStock',
    summary: 'Remove stock',
    errors: { 409: WARNING },
  },
];

export function inventoryRoutes(services: Services): Route[] {
  const { db } = services;

  /** Does `work` in one commit, and presents the item whose id it returns. */
  function change(author: Author, work: (writer: Writer) => Promise<string>): Promise<InventoryItemReply> {
    return execute(services, author, async (writer) => {
      const item = await recordAt(writer.rows, 'inventoryItems', await work(writer));
      return presentItem(item, await writer.rows.get('peptides', item.peptideId));
    });
  }

  return [
    route('GET /api/inventory', {
      access: 'staff',
      id: 'listInventory',
      summary: 'List inventory items, newest first',
      query: pagingQuery,
      reply: z.array(inventoryItemReply),
      async handle(_, { query }) {
        const newestFirst = selectLive(db, 'inventoryItems').orderBy('createdAt', 'desc').orderBy('id');
        const items = await paged(query, newestFirst);
        const peptideIds = items.map((item) => item.peptideId);
        const peptides = await rowsById(db, 'peptides', peptideIds);
        return items.map((item) => presentItem(item, peptides.get(item.peptideId)));
      },
    }),

    route('POST /api/inventory', {
      access: 'owner',
      id: 'createInventoryItem',
      summary: 'Add an inventory item',
      description: "It belongs to a batch when its batch number is that batch's code.",
      body: jsonBody(newItemBody, { rules, required: ['peptideId'] }),
      status: 201,
      reply: inventoryItemReply,
      errors: { 404: 'There is no such peptide' },
      handle: (ctx, { body: { unitCost, ...fields } }) =>
        change(ctx.state.author, async (writer) => {
          const id = newId();
          const { id: peptideId } = await recordAt(writer.rows, 'peptides', fields.peptideId);
          await writer.run(createInventoryItem, { ...fields, id, peptideId, unitCostCents: unitCost });
          return id;
        }),
    }),

    route('PUT /api/inventory/:id', {
      access: 'staff',
      id: 'updateInventoryItem',
      summary: 'Change an inventory item',
      description:
        'A new `stockLevel` is recorded as a count, which books the difference. A packer may change only that and `location`.',
      body: jsonBody(itemBody, { rules }),
      reply: inventoryItemReply,
      handle: (ctx, { body }) =>
        change(ctx.state.author, async (writer) => {
          const stored = await recordAt(writer.rows, 'inventoryItems', ctx.params.id);
          // Compared with the real cost, a packer's guess at it would pass when it was right.
          const shown = ctx.state.person.role === 'owner' ? stored : PACKER_ROWS.inventoryItems(stored);
          await writer.run(editInventoryItem, editFrom(shown, body));
          return stored.id;
        }),
    }),

    route('DELETE /api/inventory/:id', {
      access: 'owner',
      id: 'deleteInventoryItem',
      summary: 'Delete an inventory item',
      reply: messageReply,
      handle: (ctx) =>
        execute(services, ctx.state.author, async (writer) => {
          const { id } = await recordAt(writer.rows, 'inventoryItems', ctx.params.id);
          await writer.run(deleteInventoryItem, { id });
          return { message: 'Inventory item deleted successfully' };
        }),
    }),

    route('GET /api/inventory/:id/movements', {
      access: 'staff',
      id: 'listMovements',
      summary: "List an item's movements, newest first",
      query: pagingQuery,
      reply: z.array(movementReply),
      async handle(ctx, { query }) {
        const { id } = await recordAt(databaseSource(db), 'inventoryItems', ctx.params.id);
        const newestFirst = selectLive(db, 'movements').where('itemId', id).orderBy('sequence', 'desc');
        return (await paged(query, newestFirst)).map(presentMovement);
      },
    }),

    ...STOCK_CHANGES.map(({ path, command, ...operation }) =>
      route(`POST /api/inventory/:id/${path}`, {
        access: 'staff',
        ...operation,
        body: jsonBody(stockChangeBody, { rules: command.input.shape, required: ['quantity', 'reason'] }),
        reply: inventoryItemReply,
        handle: (ctx, { body: { force, ...fields } }) =>
          change(ctx.state.author, async (writer) => {
            const { id } = await recordAt(writer.rows, 'inventoryItems', ctx.params.id);
            await writer.run(command, parseOrRefuse(command.input, { ...fields, id }), { force });
            return id;
          }),
      }),
    ),
  ];
}

function editFrom(
  stored: InventoryItem,
  { stockLevel, adjustmentReason, unitCost, ...fields }: z.output<typeof itemBody>,
): z.input<typeof editInventoryItem.input> {
  const isCount = stockLevel !== undefined && stockLevel !== stored.stockLevel;
  return {
    ...editOf<InventoryItemFields>(stored, { ...fields, unitCostCents: unitCost }),
    count: isCount ? countOf(stored, stockLevel, adjustmentReason) : undefined,
  };
}
