import { isUnfit } from '#shared-types/batches/verdict.ts';
import { parseOrRefuse, Refusal } from '#shared-types/commands/refusal.ts';
import { wholeNumber } from '#shared-types/values/fields.ts';
import { asWhole } from '#shared-types/values/typed-number.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { orRefusal } from './label-choices.ts';
import type { MadeLabel } from './label-maker.ts';
import { MAX_COPIES } from './label-stock.ts';

/** One batch's part of a print run. */
export interface LabelJob {
  entry: BatchEntry;
  /** Undefined while the label maker loads. */
  label: MadeLabel | Refusal | undefined;
  typedCopies: string;
  copies: number | Refusal;
}

/** One label for each vial in stock. Among others, a batch that is unfit gets none unless they are asked for. */
export function usualCopies({ available, verdict }: BatchEntry, isAlone: boolean): string {
  if (!isAlone && isUnfit(verdict)) return '0';
  return String(Math.min(Math.max(available, isAlone ? 1 : 0), MAX_COPIES));
}

export function copiesIn(typed: string, isAlone: boolean): number | Refusal {
  return orRefusal(() => parseOrRefuse(wholeNumber('Labels', isAlone ? 1 : 0, MAX_COPIES), asWhole(typed)));
}

/** What there is to print. Refuses if any batch is at fault, so that no PDF lacks one unnoticed. */
export function printsOf(jobs: LabelJob[]): { label: MadeLabel; copies: number }[] {
  return jobs.flatMap(({ entry, label, copies }) => {
    if (copies === 0) return [];
    const named = ({ message }: Refusal): Refusal =>
      new Refusal('invalid', `${entry.batch.batchCode}: ${message}`);
    if (copies instanceof Refusal) throw named(copies);
    if (label instanceof Refusal) throw named(label);
    return label ? { label, copies } : [];
  });
}
