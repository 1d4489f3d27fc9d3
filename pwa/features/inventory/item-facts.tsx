import type { ReactElement } from 'react';
import { formatCount } from '#shared-types/values/words.ts';
import { Code, Facts } from '../../ui/text.tsx';
import type { StockEntry } from './use-stock-entries.ts';

/** Tells a dialog's reader which shelf it is about. */
export function ItemFacts({ entry: { item, product } }: { entry: StockEntry }): ReactElement {
  return (
    <Facts
      facts={{
        Peptide: product,
        'Batch Number': item.batchNumber === '' ? 'Missing' : <Code>{item.batchNumber}</Code>,
        'Current Stock': formatCount(item.stockLevel),
      }}
    />
  );
}
