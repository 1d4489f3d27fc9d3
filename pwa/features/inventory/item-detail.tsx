import { Button, makeStyles } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { dateIn, formatDate } from '#shared-types/values/calendar-date.ts';
import { useSettings } from '../../data/use-settings.ts';
import { Notice } from '../../ui/notice.tsx';
import { Stack } from '../../ui/page.tsx';
import { PORTRAIT } from '../../ui/screen-size.ts';
import { Facts, Quiet } from '../../ui/text.tsx';
import { InlineBatchNumber } from './inline-batch-number.tsx';
import { LastCounted } from './last-counted.tsx';
import type { StockEntry } from './use-stock-entries.ts';

const useStyles = makeStyles({
  columns: {
    display: 'grid',
    gridTemplateColumns: 'repeat(2, minmax(0, 1fr))',
    alignItems: 'start',
    gap: '16px 32px',
    [PORTRAIT]: { gridTemplateColumns: 'minmax(0, 1fr)' },
  },
  notes: { whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' },
});

interface ItemDetailProps {
  entry: StockEntry;
  /** A batch number is about to be saved, and the row should stay open to show it. */
  onSaving(): void;
  onRecount(): void;
}

export function ItemDetail({ entry, onSaving, onRecount }: ItemDetailProps): ReactElement {
  const styles = useStyles();
  const { timeZone } = useSettings();
  const {
    item,
    recounts: [recount],
  } = entry;
  const dayOf = (instant: string): string => formatDate(dateIn(timeZone, instant));
  return (
    <Stack>
      {recount && (
        <Notice intent="warning" actions={<Button onClick={onRecount}>Count now</Button>}>
          {recount.message}
        </Notice>
      )}
      <div className={styles.columns}>
        <InlineBatchNumber entry={entry} onSaving={onSaving} />
        <Stack>
          <Facts
            facts={{
              'Last Restocked': item.lastRestockDate ? dayOf(item.lastRestockDate) : 'Never',
              'Last Counted': <LastCounted item={item} />,
              Created: dayOf(item.createdAt),
              Updated: dayOf(item.updatedAt),
            }}
          />
          <div>
            <Quiet>Notes</Quiet>
            <div className={styles.notes}>{item.notes || '—'}</div>
          </div>
        </Stack>
      </div>
    </Stack>
  );
}
