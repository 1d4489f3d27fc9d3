import { BoxRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import type { Batch } from '#shared-types/batches/batch.ts';
import { belongsTo } from '#shared-types/inventory/batch-stock.ts';
import { formatCount } from '#shared-types/values/words.ts';
import { useTable } from '../../data/use-table.ts';
import { MovementList } from '../../domain-ui/movement-list.tsx';
import { LinkButton } from '../../ui/actions.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Panel, Surface } from '../../ui/page.tsx';

export function BatchStock({ batch }: { batch: Batch }): ReactNode {
  const items = useTable('inventoryItems')?.rows.filter((item) => belongsTo(item, batch));
  if (items?.length === 0) {
    return (
      <Surface>
        <EmptyState
          icon={<BoxRegular />}
          title="This batch is not in inventory"
          hint="What is available is its quantity less what went to customers."
        />
      </Surface>
    );
  }
  return items?.map(({ id, stockLevel, location }) => (
    <Panel
      key={id}
      title={`${formatCount(stockLevel)} in stock${location && ` · ${location}`}`}
      actions={<LinkButton to={`/inventory?item=${id}`}>Open in Inventory</LinkButton>}
    >
      <MovementList itemId={id} />
    </Panel>
  ));
}
