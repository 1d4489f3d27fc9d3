import { confirmRelabelling, recodeBatch } from './code-claims.ts';
import { createBatch } from './create-batch.ts';
import { deleteBatch, restoreBatch } from './delete-batch.ts';
import { editBatch } from './edit-batch.ts';
import { sendSamples } from './send-samples.ts';

export const batchCommands = [
  createBatch,
  editBatch,
  sendSamples,
  deleteBatch,
  restoreBatch,
  recodeBatch,
  confirmRelabelling,
];
