import { attachAllocationsToLines } from './attach-to-lines.ts';
import {
  detachStoreOrder,
  listStoreOrder,
  receiveStoreOrder,
  trashStoreOrder,
} from './receive-store-order.ts';
import { setRecordBatch } from './set-record-batch.ts';

/** Only the server runs these, and the shop's log keeps them. */
export const orderServerCommands = [
  attachAllocationsToLines,
  detachStoreOrder,
  listStoreOrder,
  receiveStoreOrder,
  setRecordBatch,
  trashStoreOrder,
];
