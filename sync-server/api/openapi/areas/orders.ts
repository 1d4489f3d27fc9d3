import { z } from 'zod';
import { orderFields } from '#shared-types/orders/order.ts';
import { wholeNumber } from '#shared-types/values/fields.ts';
import { pagingQuery } from '../../lists.ts';
import { trackingReply } from '../../tracking-records.ts';
import { deletionQuery, trackingBody } from '../../tracking.ts';
import { messageReply, WARNING, type Area } from '../operation.ts';

const body = {
  schema: trackingBody,
  rules: {
    ...orderFields.shape,
    quantity: wholeNumber('Quantity', 1).describe("The order's total of this batch, not an increment"),
  },
};

export const orders: Area = {
  name: 'Orders',
  description:
    'A tracking record is one batch of one order. An order with no batch is one record with an empty code.',
  schemas: { TrackingRecord: trackingReply },
  operations: {
    'GET /api/coa-tracking': {
      id: 'listTrackingRecords',
      summary: 'List tracking records, newest order first',
      query: pagingQuery,
      reply: z.array(trackingReply),
    },
    'POST /api/coa-tracking': {
      id: 'createTrackingRecord',
      summary: 'Record an order, or add a batch to the order with this number',
      description:
        'The date defaults to today and the quantity to 1. The same call made twice takes stock once.',
      body: { ...body, required: ['orderNumber'] },
      status: 201,
      reply: trackingReply,
      errors: {
        404: 'No batch has this code',
        409: `Two batches have this code (\`duplicate_code\`). ${WARNING}`,
      },
    },
    'PUT /api/coa-tracking/{id}': {
      id: 'updateTrackingRecord',
      summary: 'Change a tracking record',
      description:
        'The batch and quantity belong to this record, which keeps its id; the other fields belong to the whole order. ' +
        'An empty `batchCode` takes the batch off the order. The number of another order joins the two, unless their emails differ.',
      body,
      reply: trackingReply,
      errors: {
        404: 'There is no such record, or no batch has this code',
        409: `The order has this batch already (\`duplicate\`), or two batches have this code (\`duplicate_code\`). ${WARNING}`,
      },
    },
    'DELETE /api/coa-tracking/{id}': {
      id: 'deleteTrackingRecord',
      summary: 'Delete a tracking record',
      description:
        "Its vials go back in stock, unless `vialsReturned` is false. Either way, the batch's trace keeps the order, marked as deleted. " +
        "Deleting an order's last record deletes the order. A store order is taken off the list instead.",
      query: deletionQuery,
      reply: messageReply,
    },
  },
};
