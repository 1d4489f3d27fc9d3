import { parseOrRefuse, Refusal } from '#shared-types/commands/refusal.ts';
import type { Packing } from '#shared-types/packing/allocation.ts';
import { isSamePacking } from '#shared-types/packing/repeated-batches.ts';
import { wholeNumber } from '#shared-types/values/fields.ts';
import { asWhole } from '#shared-types/values/typed-number.ts';
import { optional } from '../../ui/forms/read-form.ts';

/** One batch of an order, as a form holds it. */
export interface BatchLine {
  key: string;
  /** Empty while none is chosen. */
  batchId: string;
  lineId: number | null;
  /** As typed. Empty means one. */
  quantity: string;
}

/** The form field that refusals about batches point to. */
const FIELD = 'batches';

/** The chosen batches, checked. `codeOf` names a batch in a refusal. */
export function packingsOf(lines: BatchLine[], codeOf: (batchId: string) => string | undefined): Packing[] {
  const chosen = lines.filter(({ batchId }) => batchId !== '');
  return chosen.map((line) => {
    const { batchId, lineId } = line;
    const code = codeOf(batchId);
    if (chosen.some((other) => other !== line && isSamePacking(other, line)))
      throw new Refusal(
        'invalid',
        `Batch ${code} is on this order twice. Change its quantity instead.`,
        FIELD,
      );
    return { batchId, lineId, quantity: quantityOf(line, code) };
  });
}

export function quantityOf({ quantity }: BatchLine, code: string | undefined): number {
  return parseOrRefuse(wholeNumber(`The quantity of ${code}`, 1), optional(asWhole, 1)(quantity));
}

/** Only what differs, so that an edit never undoes what another device packed while the form was open. */
export function changesBetween(shown: readonly Packing[], wanted: Packing[]): Packing[] {
  const among = (packings: readonly Packing[], { batchId, lineId }: Packing): Packing | undefined =>
    packings.find((each) => each.batchId === batchId && each.lineId === lineId);
  const removals = shown
    .filter((packing) => !among(wanted, packing))
    .map(({ batchId, lineId }) => ({ batchId, lineId, quantity: 0 }));
  return [...removals, ...wanted]
    .map((packing) => ({ ...packing, base: among(shown, packing)?.quantity ?? 0 }))
    .filter(({ quantity, base }) => quantity !== base);
}
