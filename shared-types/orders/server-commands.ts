import { attachAllocationsToLines } from '../packing/attach-to-lines.ts';
import {
  detachStoreOrder,
  listStoreOrder,
  receiveStoreOrder,
  trashStoreOrder,
} from '../store/receive-store-order.ts';
import { unlinkStoreProduct } from '../store/unlink-store-product.ts';
import { recordWriteBack } from '../write-back/record-write-back.ts';
import { deleteRecord } from './delete-order.ts';
import { setRecordBatch } from './set-record-batch.ts';

/** Only the server runs these, and the shop's log keeps them. */
export const orderServerCommands = [
  attachAllocationsToLines,
  deleteRecord,
  detachStoreOrder,
  listStoreOrder,
  receiveStoreOrder,
  recordWriteBack,
  setRecordBatch,
  trashStoreOrder,
  unlinkStoreProduct,
];
