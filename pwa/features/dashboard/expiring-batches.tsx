import type { ReactElement } from 'react';
import { daysBetween, formatDate } from '#shared-types/values/calendar-date.ts';
import { counted } from '#shared-types/values/words.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { useSettings, useToday } from '../../data/use-settings.ts';
import { Tag } from '../../ui/tag.tsx';
import { WatchList } from './watch-list.tsx';

const URGENT_DAYS = 7;

export function ExpiringBatches({ entries }: { entries: BatchEntry[] }): ReactElement {
  const today = useToday();
  const { expiringSoonDays } = useSettings();
  // A batch that has sold out leaves nothing to act on.
  const isSoldOut = ({ available }: BatchEntry): number => Number(available <= 0);
  return (
    <WatchList
      title="Batches about to expire"
      items={entries.toSorted(
        (a, b) => isSoldOut(a) - isSoldOut(b) || a.batch.expiryDate.localeCompare(b.batch.expiryDate),
      )}
      allAt="/batches?group=expiring-soon"
      whenEmpty={`No active batch expires in the next ${counted(expiringSoonDays, 'day')}.`}
      rowOf={({ batch, product, available }) => {
        const days = daysBetween(today, batch.expiryDate);
        return {
          to: `/batches/${batch.id}`,
          product,
          code: batch.batchCode,
          facts: `${counted(available, 'vial')} · ${formatDate(batch.expiryDate)}`,
          tag: (
            <Tag tone={days <= URGENT_DAYS ? 'bad' : 'caution'}>
              {days === 0 ? 'Last day' : `In ${counted(days, 'day')}`}
            </Tag>
          ),
        };
      }}
    />
  );
}
