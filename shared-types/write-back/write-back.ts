import { z } from 'zod';
import { instant, rowId } from '../values/fields.ts';

/** How far telling the store of an order has come. An order has none until it is packed with the switch on. */
export const writeBackSchema = z.object({
  /**
   * `earlier`: packed before the switch went on, and left alone for good. `packing`: vials are missing.
   * `waiting`, `held` (by a problem) and `failed` are the server's to work on. `skipped`: until the order changes.
   */
  state: z.enum(['earlier', 'packing', 'waiting', 'held', 'failed', 'skipped', 'told']),
  /** Why it is held, failed or skipped, in a sentence. */
  reason: z.string(),
  /** The settings' `writeBackSince` when it was packed. Once they differ, the switch has been off. */
  since: instant,
  /** What the store was last told. It stays while a later change is on its way. */
  told: z
    .object({
      at: instant,
      batchIds: z.array(rowId),
      /** That of the latest note. Empty if there is none. */
      marker: z.string(),
      /** False between the first note and the status. */
      isWhole: z.boolean(),
    })
    .nullable(),
});
export type WriteBack = z.infer<typeof writeBackSchema>;
export type Standing = Pick<WriteBack, 'state' | 'reason'>;

export const OPEN_STATES: readonly WriteBack['state'][] = ['waiting', 'held', 'failed'];

export function isOpen(writeBack: WriteBack | null | undefined): boolean {
  return writeBack ? OPEN_STATES.includes(writeBack.state) : false;
}

export const PACKED_EARLIER = 'It was packed before telling the store was switched on.';
