import { useEffect, useMemo, useState } from 'react';
import { labelUrl } from '#shared-types/batches/verify-url.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { formatDose } from '#shared-types/peptides/peptide.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { orRefusal, stockOf, type LabelChoices } from './label-choices.ts';
import type { LabelMaker, MadeLabel } from './label-maker.ts';
import type { Resolution } from './label-stock.ts';

/** The label as chosen, or why there is none. Undefined while the fonts and the PDF library load. */
export function useLabel(
  { batch: { batchCode, expiryDate }, peptide }: BatchEntry,
  publicUrl: string,
  { size, width, height, dpi }: LabelChoices,
): MadeLabel | Refusal | undefined {
  const url = labelUrl(publicUrl, batchCode);
  const [name, dose] = [peptide.name, formatDose(peptide)];
  const [maker, setMaker] = useState<{ make: LabelMaker } | Refusal>();
  useEffect(() => {
    loadMaker().then(
      (make) => setMaker({ make }),
      () =>
        setMaker(
          new Refusal('invalid', 'The label maker could not be loaded. Reload the app and try again.'),
        ),
    );
  }, []);

  return useMemo(() => {
    if (!maker || maker instanceof Refusal) return maker;
    const content = { name, dose, batchCode, expiryDate, url };
    return orRefusal(() => maker.make(content, stockOf({ size, width, height }), Number(dpi) as Resolution));
  }, [maker, name, dose, batchCode, expiryDate, url, size, width, height, dpi]);
}

async function loadMaker(): Promise<LabelMaker> {
  const [{ labelMaker }, { loadTypefaces }] = await Promise.all([
    import('./label-maker.ts'),
    import('../printing/load-typefaces.ts'),
  ]);
  return labelMaker(await loadTypefaces());
}
