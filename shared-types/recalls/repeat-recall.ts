import type { Envelope } from '../commands/command.ts';
import { newId } from '../values/random.ts';
import type { Recall } from './recall.ts';

/** The commands that make this recall again. They change nothing where it is known. */
export function commandsOfRecall(recall: Recall, commandId = newId()): Envelope[] {
  const { id, batchId, reason, publicNotice, recalledOn, createdAt, withdrawnAt } = recall;
  const input = { id, batchId, reason, publicNotice, recalledOn };
  const create = { id: commandId, name: 'recalls.create', at: createdAt, input };
  return withdrawnAt
    ? [create, { id: newId(), name: 'recalls.withdraw', at: withdrawnAt, input: { id } }]
    : [create];
}
