import { createContext, useContext, useMemo } from 'react';
import { BATCH_CODE_NOT_FOUND } from '#shared-types/batches/batch-code.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import type { StoreOrder } from '#shared-types/orders/order.ts';
import type { Allocation } from '#shared-types/packing/allocation.ts';
import { progressOf, type OrderProgress } from '#shared-types/packing/order-progress.ts';
import { shareSchema, WHOLE_QUEUE, type QueueShare } from '#shared-types/packing/shares.ts';
import type { Peptide } from '#shared-types/peptides/peptide.ts';
import { matcherFor } from '#shared-types/product-matching/line-contents.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { useCatalogue, type BatchEntry, type Catalogue } from '../../data/use-catalogue.ts';
import { useTable } from '../../data/use-table.ts';
import { savedChoice, useSaved } from '../../ui/saved-choice.ts';
import { Packer } from './packer.ts';

/** What there is to pack from, and the means to pack it. */
export interface Shelf {
  catalogue: Catalogue;
  peptides: readonly Peptide[];
  packer: Packer;
  /** The part of the queue that this device packs. */
  share: QueueShare;
  setShare(share: QueueShare): void;
  stockOf(peptideId: string): BatchEntry[];
  progressOf(order: StoreOrder, allocations: readonly Allocation[]): OrderProgress;
}

const savedShare = savedChoice('packing-share', shareSchema);

export const ShelfContext = createContext<Shelf | undefined>(undefined);

export function useShelf(): Shelf {
  const shelf = useContext(ShelfContext);
  if (!shelf) throw new Error('useShelf needs a ShelfContext');
  return shelf;
}

/** Undefined while it loads. */
export function useLoadedShelf(): Shelf | undefined {
  const tablet = useTablet();
  const catalogue = useCatalogue();
  const [peptides, links] = [useTable('peptides'), useTable('productLinks')];
  const packer = useMemo(() => new Packer(tablet), [tablet]);
  const [share, setShare] = useSaved(savedShare, WHOLE_QUEUE);
  const match = useMemo(() => peptides && links && matcherFor(peptides.rows, links.rows), [peptides, links]);
  return useMemo(() => {
    if (!catalogue || !peptides || !match) return undefined;
    const stock = groupBy(catalogue.entries, ({ peptide }) => peptide.id);
    return {
      catalogue,
      peptides: peptides.rows,
      packer,
      share,
      setShare,
      stockOf: (peptideId) => stock.get(peptideId) ?? [],
      progressOf: ({ store }, allocations) =>
        progressOf(store, allocations, match, (batchId) => catalogue.byId.get(batchId)?.peptide.id),
    };
  }, [catalogue, peptides, match, packer, share, setShare]);
}

/** The one batch that a typed code means. */
export async function batchFor(catalogue: Catalogue, code: string): Promise<BatchEntry> {
  const [entry, another] = await catalogue.resolve(code);
  if (!entry) throw new Refusal('not_found', BATCH_CODE_NOT_FOUND, 'batchCode');
  if (another) {
    const message =
      another.codeKey === entry.codeKey
        ? `Two batches share the code ${entry.batch.batchCode}. Give one of them a new code first.`
        : `Vials of both ${entry.batch.batchCode} and ${another.batch.batchCode} may carry this code. Finish relabelling them first (see the bell).`;
    throw new Refusal('duplicate_code', message, 'batchCode');
  }
  return entry;
}
