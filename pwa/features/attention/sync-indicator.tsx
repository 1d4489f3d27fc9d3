import { CounterBadge, makeStyles } from '@fluentui/react-components';
import { AlertRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { useLocation } from 'react-router-dom';
import { useRedrawWhenUnsent, useSyncStatus } from '../../data/use-sync-status.ts';
import { IconButton } from '../../ui/actions.tsx';
import { Tag } from '../../ui/tag.tsx';
import { AttentionDrawer } from './attention-drawer.tsx';
import { syncWords } from './sync-words.ts';

const useStyles = makeStyles({
  state: { minWidth: 0, '& > span': { whiteSpace: 'normal' } },
  bell: { position: 'relative' },
  count: { position: 'absolute', top: '2px', right: '0', pointerEvents: 'none' },
});

/** The sync state in words, and the bell. */
export function SyncIndicator({ opensOffline }: { opensOffline: boolean }): ReactElement {
  const styles = useStyles();
  useRedrawWhenUnsent();
  const status = useSyncStatus();
  const { text, tone } = syncWords(status, opensOffline);
  const { key } = useLocation();
  // Following an item's link closes the list.
  const [openedAt, setOpenedAt] = useState<string>();
  return (
    <>
      <span role="status" aria-label="Sync state" className={styles.state}>
        <Tag tone={tone}>{text}</Tag>
      </span>
      <span className={styles.bell}>
        <IconButton label="Attention list" icon={<AlertRegular />} onClick={() => setOpenedAt(key)} />
        {status.attentionCount > 0 && (
          <CounterBadge aria-hidden count={status.attentionCount} color="danger" className={styles.count} />
        )}
      </span>
      {openedAt === key && <AttentionDrawer onClose={() => setOpenedAt(undefined)} />}
    </>
  );
}
