import { useEffect, useMemo, useState } from 'react';
import { labelUrl } from '#shared-types/batches/verify-url.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { formatDose } from '#shared-types/peptides/peptide.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { useSettings } from '../../data/use-settings.ts';
import { orRefusal, stockOf, type LabelChoices } from './label-choices.ts';
import type { LabelMaker, MadeLabel } from './label-maker.ts';
import type { Resolution } from './label-stock.ts';

/** Each batch's label as chosen, or why it has none. Undefined while the fonts and the PDF library load. */
export function useLabels(
  entries: BatchEntry[],
  publicUrl: string,
  { size, width, height, dpi, labelsShowShopName, labelStorageLine: storageLine }: LabelChoices,
): (MadeLabel | Refusal)[] | undefined {
  const settings = useSettings();
  const shopName = labelsShowShopName ? settings.shopName : '';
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

  return useMemo(
    () =>
      maker &&
      entries.map(({ batch: { batchCode, expiryDate }, peptide }) => {
        if (maker instanceof Refusal) return maker;
        const [name, dose, url] = [peptide.name, formatDose(peptide), labelUrl(publicUrl, batchCode)];
        const content = { name, dose, batchCode, expiryDate, url, shopName, storageLine };
        return orRefusal(() =>
          maker.make(content, stockOf({ size, width, height }), Number(dpi) as Resolution),
        );
      }),
    [maker, entries, publicUrl, shopName, storageLine, size, width, height, dpi],
  );
}

async function loadMaker(): Promise<LabelMaker> {
  const [{ labelMaker }, { loadTypefaces }] = await Promise.all([
    import('./label-maker.ts'),
    import('../printing/load-typefaces.ts'),
  ]);
  return labelMaker(await loadTypefaces());
}
