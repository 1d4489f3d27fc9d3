import type { Batch } from './batch.ts';
import { LAB_TESTS, labOutcome } from './lab-tests.ts';

/** Whether anything has come back from a lab: a result or a certificate. */
export function hasLabEvidence(batch: Batch): boolean {
  return batch.coaFile !== null || LAB_TESTS.some((name) => labOutcome(batch[name]) !== 'untested');
}
