import { codeKeyOf } from '#shared-types/batches/batch-code.ts';
import type { Batch } from '#shared-types/batches/batch.ts';
import { groupBy } from '#shared-types/values/group-by.ts';

type Coded = Pick<Batch, 'id' | 'batchCode' | 'createdAt'>;

/** By id, the place from 1 of each batch whose code another has too, the oldest first. */
export function sharedCodeIndexes(batches: Coded[]): Map<string, number> {
  const ageOf = ({ createdAt, id }: Coded): string => createdAt + id;
  return new Map(
    [...groupBy(batches, ({ batchCode }) => codeKeyOf(batchCode)).values()]
      .filter((sharing) => sharing.length > 1)
      .flatMap((sharing) =>
        sharing
          .sort((a, b) => (ageOf(a) < ageOf(b) ? -1 : 1))
          .map(({ id }, index) => [id, index + 1] as const),
      ),
  );
}
