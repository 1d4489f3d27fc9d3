import { Button, makeStyles } from '@fluentui/react-components';
import { CheckmarkCircleRegular } from '@fluentui/react-icons';
import { useMemo, useState, type ReactElement } from 'react';
import { groupItems } from '#shared-types/attention/group-items.ts';
import { counted } from '#shared-types/values/words.ts';
import { useSyncStatus } from '../../data/use-sync-status.ts';
import { useTable } from '../../data/use-table.ts';
import { Drawer } from '../../ui/drawer.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { LongWait, RefusedUpload, SyncedItem } from './attention-items.tsx';
import { SyncSummary } from './sync-summary.tsx';

const PAGE_SIZE = 50;

const useStyles = makeStyles({ list: { margin: '16px 0 0', padding: 0, listStyle: 'none' } });

export function AttentionDrawer({ onClose }: { onClose(): void }): ReactElement {
  const styles = useStyles();
  const status = useSyncStatus();
  const table = useTable('attentionItems');
  const items = useMemo(
    () => groupItems(table?.rows.toSorted((a, b) => b.createdAt.localeCompare(a.createdAt)) ?? []),
    [table],
  );
  const [shownCount, setShownCount] = useState(PAGE_SIZE);
  return (
    <Drawer title="Needs attention" position="end" onClose={onClose}>
      <SyncSummary status={status} />
      {status.attentionCount === 0 ? (
        <EmptyState
          icon={<CheckmarkCircleRegular />}
          title="Nothing needs attention"
          hint="Clashes between tablets, and packing that needs a second look, appear here."
        />
      ) : (
        <ul className={styles.list}>
          {status.refusedUploads.map((upload) => (
            <RefusedUpload key={upload.hash} upload={upload} />
          ))}
          {status.longWaits.slice(0, shownCount).map((wait) => (
            <LongWait key={wait.seq} wait={wait} />
          ))}
          {items.slice(0, shownCount).map((group) => (
            <SyncedItem key={group[0].id} group={group} />
          ))}
        </ul>
      )}
      {items.length > shownCount && (
        <Button onClick={() => setShownCount(shownCount + PAGE_SIZE)}>
          Show more ({counted(items.length - shownCount, 'item')})
        </Button>
      )}
    </Drawer>
  );
}
