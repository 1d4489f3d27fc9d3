import { Skeleton, SkeletonItem } from '@fluentui/react-components';
import { useCallback, type ReactElement } from 'react';
import type { Batch } from '#shared-types/batches/batch.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { readVialLedger, type VialLedger } from '#shared-types/recalls/vial-ledger.ts';
import { counted, formatCount } from '#shared-types/values/words.ts';
import { useLookup } from '../../data/use-lookup.ts';
import { Notice } from '../../ui/notice.tsx';
import { Panel } from '../../ui/page.tsx';
import { Tag } from '../../ui/tag.tsx';
import { Facts } from '../../ui/text.tsx';

const FIGURES = {
  Received: 'received',
  'On hand': 'onHand',
  Packed: 'packed',
  'Lab samples': 'samples',
  'Written off': 'writtenOff',
  Difference: 'difference',
} satisfies Record<string, keyof VialLedger>;

export function LedgerPanel({ batch: { id } }: { batch: Batch }): ReactElement {
  const ledger = useLookup(
    useCallback(
      // The batch is read afresh, so that all the figures are of one moment.
      async (rows: RowSource) => {
        const batch = await rows.get('batches', id);
        return batch && readVialLedger(rows, batch);
      },
      [id],
    ),
  );
  return (
    <Panel title="Where the vials went" actions={ledger?.difference === 0 && <Tag tone="good">Adds up</Tag>}>
      {ledger ? (
        <Facts
          facts={Object.fromEntries(
            Object.entries(FIGURES).map(([label, name]) => [label, formatCount(ledger[name])]),
          )}
        />
      ) : (
        <Skeleton aria-label="Loading">
          <SkeletonItem size={40} />
        </Skeleton>
      )}
      {ledger &&
        findingsIn(ledger).map((finding) => (
          <Notice key={finding} intent="warning">
            {finding}
          </Notice>
        ))}
    </Panel>
  );
}

function findingsIn({ difference, onHand, soldWithoutOrder }: VialLedger): string[] {
  const vials = counted(Math.abs(difference), 'vial');
  return [
    difference > 0 && `${vials} received cannot be found in stock, orders, samples or write-offs.`,
    difference < 0 &&
      `The records hold ${vials} more than the batch received. Check its quantity and its stock movements.`,
    onHand < 0 && 'More vials were taken than were in stock. Please count them again.',
    soldWithoutOrder > 0 &&
      `${counted(soldWithoutOrder, 'vial')} left stock as sales with no order, and cannot be traced to a customer.`,
  ].filter((finding) => finding !== false);
}
