import { makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { displayStatusOf } from '#shared-types/batches/batch-groups.ts';
import type { InventoryItem } from '#shared-types/inventory/inventory-item.ts';
import { formatDose } from '#shared-types/peptides/peptide.ts';
import { isolated } from '#shared-types/values/text-direction.ts';
import { formatCount } from '#shared-types/values/words.ts';
import { StatusBadge } from '../../domain-ui/status-badge.tsx';
import { StockBadge } from '../../domain-ui/stock-badge.tsx';
import { UnsyncedMark } from '../../domain-ui/unsynced-mark.tsx';
import { PHONE } from '../../ui/screen-size.ts';
import { Tag } from '../../ui/tag.tsx';
import { Code } from '../../ui/text.tsx';
import type { StockEntry } from './use-stock-entries.ts';

const useStyles = makeStyles({
  strong: { fontWeight: tokens.fontWeightSemibold },
  small: { fontSize: '12px', lineHeight: '16px', color: tokens.colorNeutralForeground3 },
  text: { fontSize: '13px' },
  tags: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '2px 6px' },
  limits: { display: 'flex', flexWrap: 'wrap', justifyContent: 'flex-end', columnGap: '8px' },
  level: { [PHONE]: { display: 'flex', alignItems: 'baseline', gap: '6px' } },
});

export function PeptideCell({ entry: { peptide, isUnsynced } }: { entry: StockEntry }): ReactElement {
  const styles = useStyles();
  return (
    <>
      <div className={styles.strong}>{isolated(peptide.name)}</div>
      <div className={styles.small}>
        {isolated(peptide.prefix)} · {formatDose(peptide)}
      </div>
      {isUnsynced && <UnsyncedMark />}
    </>
  );
}

/** Vials can be on the shelf and yet not be cleared for sale, so the row says why. */
export function BatchNumberCell({ entry: { item, batchEntry } }: { entry: StockEntry }): ReactElement {
  return (
    <div className={useStyles().tags}>
      {item.batchNumber === '' ? <Tag tone="caution">Missing</Tag> : <Code>{item.batchNumber}</Code>}
      {batchEntry && displayStatusOf(batchEntry) !== 'approved' && <StatusBadge entry={batchEntry} />}
    </div>
  );
}

export function StockLevelCell({ item }: { item: InventoryItem }): ReactElement {
  const styles = useStyles();
  return (
    <div className={styles.level}>
      <div className={styles.strong}>{formatCount(item.stockLevel)}</div>
      <div className={mergeClasses(styles.small, styles.limits)}>
        <span>Min {formatCount(item.minStockLevel)}</span> <span>Max {formatCount(item.maxStockLevel)}</span>
      </div>
    </div>
  );
}

export function StatusCell({ entry: { item, batchEntry, recounts } }: { entry: StockEntry }): ReactElement {
  return (
    <div className={useStyles().tags}>
      <StockBadge item={item} batchEntry={batchEntry} />
      {recounts.length > 0 && <Tag tone="caution">Recount</Tag>}
    </div>
  );
}

export function TextCell({ text }: { text: string }): ReactElement {
  return <div className={useStyles().text}>{text || '—'}</div>;
}
