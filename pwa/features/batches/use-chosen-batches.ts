import { useMemo, useState } from 'react';
import { useLocation } from 'react-router-dom';
import { z } from 'zod';
import { byNameAndDose } from '#shared-types/peptides/peptide.ts';
import { useCatalogue, type BatchEntry } from '../../data/use-catalogue.ts';
import { MAX_CHOSEN } from '../../ui/choice-bar.tsx';
import type { Delivery } from './deliveries.ts';

/** What a screen that leads here may hand over, such as the batches that it has just made. */
const handedOver = z.object({ chosenIds: z.array(z.string()) });

export interface BatchChoice {
  /** By product. A search or a filter leaves them chosen. */
  chosen: BatchEntry[];
  choose(batchIds: string[]): void;
}

/** Opening a delivery chooses its batches. */
export function useChosenBatches(delivery: Delivery | undefined): BatchChoice {
  const catalogue = useCatalogue();
  const location = useLocation();
  const [ids, choose] = useState(() => handedOver.safeParse(location.state).data?.chosenIds);
  // Settled once, so that a batch which arrives later is never chosen unseen.
  if (!ids && catalogue) choose(delivery?.batchIds.slice(0, MAX_CHOSEN) ?? []);
  const chosen = useMemo(
    () =>
      (ids ?? [])
        .flatMap((id) => catalogue?.byId.get(id) ?? [])
        .sort((a, b) => byNameAndDose(a.peptide, b.peptide)),
    [ids, catalogue],
  );
  return { chosen, choose };
}
