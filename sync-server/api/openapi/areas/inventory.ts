import { z } from 'zod';
import { addStock, removeStock } from '#shared-types/inventory/commands.ts';
import { inventoryItemFields } from '#shared-types/inventory/inventory-item.ts';
import { wholeNumber } from '#shared-types/values/fields.ts';
import { inventoryItemReply, movementReply } from '../../inventory-replies.ts';
import { inventoryItemBody, newInventoryItemBody, stockChangeBody } from '../../inventory.ts';
import { pagingQuery } from '../../lists.ts';
import { messageReply, WARNING, type Area } from '../operation.ts';

const rules = { ...inventoryItemFields.shape, stockLevel: wholeNumber('Stock level', 0) };
const stockChange = { schema: stockChangeBody, required: ['quantity', 'reason'] };

export const inventory: Area = {
  name: 'Inventory',
  description: "Stock on the shelf. An item's level is always the sum of its movements.",
  schemas: { InventoryItem: inventoryItemReply, Movement: movementReply },
  operations: {
    'GET /api/inventory': {
      id: 'listInventory',
      summary: 'List inventory items, newest first',
      query: pagingQuery,
      reply: z.array(inventoryItemReply),
    },
    'POST /api/inventory': {
      id: 'createInventoryItem',
      summary: 'Add an inventory item',
      description: "It belongs to a batch when its batch number is that batch's code.",
      body: { schema: newInventoryItemBody, rules, required: ['peptideId'] },
      status: 201,
      reply: inventoryItemReply,
      errors: { 404: 'There is no such peptide' },
    },
    'PUT /api/inventory/{id}': {
      id: 'updateInventoryItem',
      summary: 'Change an inventory item',
      description: 'A new `stockLevel` is recorded as a count, which books the difference.',
      body: { schema: inventoryItemBody, rules },
      reply: inventoryItemReply,
    },
    'DELETE /api/inventory/{id}': {
      id: 'deleteInventoryItem',
      summary: 'Delete an inventory item',
      reply: messageReply,
    },
    'GET /api/inventory/{id}/movements': {
      id: 'listMovements',
      summary: "List an item's movements, newest first",
      query: pagingQuery,
      reply: z.array(movementReply),
    },
    'POST /api/inventory/{id}/add-stock': {
      id: 'addStock',
      summary: 'Add stock',
      body: { ...stockChange, rules: addStock.input.shape },
      reply: inventoryItemReply,
    },
    'POST /api/inventory/{id}/remove-stock': {
      id: 'removeStock',
      summary: 'Remove stock',
      body: { ...stockChange, rules: removeStock.input.shape },
      reply: inventoryItemReply,
      errors: { 409: WARNING },
    },
  },
};
