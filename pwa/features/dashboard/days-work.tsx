import { makeStyles, Skeleton, SkeletonItem } from '@fluentui/react-components';
import { useMemo, type ReactNode } from 'react';
import { hasNoStock } from '#shared-types/inventory/product-stock.ts';
import { byNameAndDose } from '#shared-types/peptides/peptide.ts';
import { useLocalState } from '../../data/tablet-context.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { useProductStock, useReorders } from '../../data/use-product-stock.ts';
import { useSettings, useToday } from '../../data/use-settings.ts';
import { useTable } from '../../data/use-table.ts';
import { useLoadedShelf } from '../../domain-ui/packing/shelf.ts';
import { useQueue } from '../../domain-ui/packing/use-queue.ts';
import { Panel } from '../../ui/page.tsx';
import { Quiet } from '../../ui/text.tsx';
import { batchLines, noStockLine, packingLine, reorderLine } from './work-lines.ts';
import { WorkLink } from './work-link.tsx';

const useStyles = makeStyles({
  panel: { gap: '12px', paddingBottom: '8px' },
  list: { margin: 0, padding: 0, listStyle: 'none' },
  note: { margin: '0 0 12px' },
});

export function DaysWork({ entries }: { entries: BatchEntry[] }): ReactNode {
  const styles = useStyles();
  const { isReady } = useLocalState().meta;
  const [today, { requireCoa }] = [useToday(), useSettings()];
  const [peptides, items] = [useTable('peptides'), useTable('inventoryItems')];
  const stockOf = useProductStock();
  const shelf = useLoadedShelf();
  const toPack = useQueue(shelf)?.toPack;
  const reorders = useReorders(toPack && stockOf);
  const ofBatches = useMemo(() => batchLines(entries, { today, requireCoa }), [entries, today, requireCoa]);
  // A shop that has entered no stock at all has not run out of it.
  const hasBegun = entries.length > 0 || Boolean(items?.rows.length);
  const withoutStock = useMemo(
    () => (hasBegun && stockOf && peptides?.rows.filter(({ id }) => hasNoStock(stockOf(id)))) || [],
    [hasBegun, stockOf, peptides],
  );

  // Part of a first sync would miscount. Each line waits for those above it, so that none moves under a finger.
  const lines =
    isReady && shelf && toPack
      ? [
          ...packingLine(toPack, shelf.share),
          ...ofBatches,
          ...(reorders
            ? [...reorderLine(reorders), ...noStockLine(withoutStock.toSorted(byNameAndDose))]
            : []),
        ]
      : [];
  const isLoading = !isReady || !toPack || !reorders;
  if (!hasBegun && lines.length === 0) return null;

  return (
    <Panel title="Today's work" className={styles.panel}>
      {lines.length > 0 && (
        <ul className={styles.list}>
          {lines.map((line) => (
            <li key={line.kind}>
              <WorkLink line={line} />
            </li>
          ))}
        </ul>
      )}
      {isLoading && (
        <Skeleton aria-label="Loading" className={styles.note}>
          <SkeletonItem size={40} />
        </Skeleton>
      )}
      {!isLoading && lines.length === 0 && (
        <p className={styles.note}>
          <Quiet>No orders to pack, overdue results, batches to approve, expiring stock or reorders.</Quiet>
        </p>
      )}
    </Panel>
  );
}
