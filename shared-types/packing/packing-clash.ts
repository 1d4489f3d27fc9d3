import { z } from 'zod';
import { rowId } from '../values/fields.ts';
import type { Packing } from './allocation.ts';

/** What is in doubt after two devices packed one order, neither seeing the other's work. It can be empty. */
export const clashSchema = z.array(
  z.object({
    batchId: rowId,
    lineId: z.int().nullable(),
    /** Vials that both recorded, and that were counted once. In two parcels, the order got this many more. */
    twice: z.int(),
    /** The total that the later device ended on, if it is below the one that was kept. */
    lower: z.int().nullable(),
  }),
);
export type Clash = z.infer<typeof clashSchema>;

/** Of two crossed totals the larger stays. A total that its author did not change is ignored. */
export function crossedTotal(held: number, { quantity, base }: Packing): number {
  return quantity === base ? held : Math.max(held, quantity);
}

/** The clash after a packing that took a total from `held` to `kept`. */
export function clashAfter(clash: Clash, packing: Packing, held: number, kept: number): Clash {
  const { batchId, lineId, quantity, base = 0 } = packing;
  const earlier = clash.find((part) => part.batchId === batchId && part.lineId === lineId);
  const twice = Math.min(kept, Math.max(0, (earlier?.twice ?? 0) + quantity - base - (kept - held)));
  const lower = quantity < kept ? quantity : null;
  const others = clash.filter((part) => part !== earlier);
  return twice > 0 || lower !== null ? [...others, { batchId, lineId, twice, lower }] : others;
}
