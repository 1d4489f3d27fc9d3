import type { BatchFields } from '#shared-types/batches/batch-fields.ts';
import { editBatch } from '#shared-types/batches/edit-batch.ts';
import { describeVerdict, isUnfit } from '#shared-types/batches/verdict.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { plan } from '#shared-types/commands/plan.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { stepOf, type Step } from '#shared-types/commands/steps.ts';
import { newId } from '#shared-types/values/random.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';

export function approvalOf({ batch }: BatchEntry): Step {
  return stepOf(editBatch, editOf<BatchFields>(batch, { status: 'approved' }), batch.batchCode);
}

/**
 * Why a batch is not approved along with others, if it is not. One that is unfit takes a decision of its own, in Edit.
 * The shop's other rules are found by trying the edit.
 */
export async function whyLeftOut(
  rows: RowSource,
  entry: BatchEntry,
  at: string,
): Promise<string | undefined> {
  if (isUnfit(entry.verdict)) return describeVerdict(entry.batch, entry.verdict);
  const { command, input } = approvalOf(entry);
  try {
    await plan(rows, command, { id: newId(), name: command.name, at, input }, 'entry');
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}
