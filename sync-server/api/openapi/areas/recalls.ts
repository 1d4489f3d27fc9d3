import { historyReply, recallReachReply } from '#shared-types/recalls/replies.ts';
import { recallBody, recallEditBody, recallReply, traceReply } from '../../tracing.ts';
import { messageReply, type Area } from '../operation.ts';

const NOT_RECALLED = { 404: 'There is no such batch, or it is not recalled' };

export const recalls: Area = {
  name: 'Recalls',
  description: 'Where a batch went, what was done to it, and its recall.',
  schemas: { Recall: recallReply },
  operations: {
    'GET /api/batches/{id}/trace': {
      id: 'traceBatch',
      summary: 'List the orders that got a batch, and account for its vials',
      reply: traceReply,
    },
    'GET /api/batches/{id}/history': {
      id: 'getBatchHistory',
      summary: 'List all that was done to a batch, newest first',
      reply: historyReply,
    },
    'POST /api/batches/{id}/recall': {
      id: 'recallBatch',
      summary: 'Recall a batch',
      description: 'Customers see `publicNotice` at once. Only staff see `reason`.',
      body: { schema: recallBody },
      status: 201,
      reply: recallReply,
    },
    'PUT /api/batches/{id}/recall': {
      id: 'editRecall',
      summary: "Correct a recall's notice or reason",
      description: 'The recall keeps its date, and the marks of who has been contacted.',
      body: { schema: recallEditBody },
      reply: recallReply,
      errors: NOT_RECALLED,
    },
    'DELETE /api/batches/{id}/recall': {
      id: 'withdrawRecall',
      summary: "Withdraw a batch's recall",
      reply: messageReply,
      errors: NOT_RECALLED,
    },
    'GET /api/batches/{id}/recall/reach': {
      id: 'getRecallReach',
      summary: 'List the tablets, and whether each has received the recall',
      reply: recallReachReply,
      errors: NOT_RECALLED,
    },
  },
};
