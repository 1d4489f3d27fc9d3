import { describeVerdict } from '#shared-types/batches/verdict.ts';
import type { BatchEntry } from '../data/use-catalogue.ts';
import type { Submission } from '../ui/use-submit.ts';

/** The toast for a new order. It is green only if every batch in it is. */
export function orderCreated(summary: string, entries: BatchEntry[]): Submission['success'] {
  const cautions = entries
    .filter(({ verdict }) => verdict !== 'verified')
    .map(({ batch, verdict }) => describeVerdict(batch, verdict));
  const isCaution = cautions.length > 0;
  const body = isCaution ? `${summary}. ${cautions.join(' ')}` : summary;
  return { title: 'Order Created Successfully', body, isCaution };
}
