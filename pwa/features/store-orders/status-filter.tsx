import { Button, Checkbox } from '@fluentui/react-components';
import { useMemo, type ReactElement } from 'react';
import type { StoreOrder } from '#shared-types/orders/order.ts';
import { statusLabel } from '#shared-types/packing/packing-status.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { formatCount } from '#shared-types/values/words.ts';
import { Panel, Row } from '../../ui/page.tsx';
import { Quiet } from '../../ui/text.tsx';

const STANDARD_STATUSES = [
  'processing',
  'completed',
  'pending',
  'on-hold',
  'cancelled',
  'refunded',
  'failed',
];

interface StatusFilterProps {
  orders: readonly StoreOrder[];
  hidden: string[];
  onChange(hidden: string[]): void;
}

export function StatusFilter({ orders, hidden, onChange }: StatusFilterProps): ReactElement {
  const byStatus = useMemo(() => groupBy(orders, ({ store }) => store.status), [orders]);
  const statuses = [...new Set([...STANDARD_STATUSES, ...[...byStatus.keys(), ...hidden].sort()])];
  return (
    <Panel
      title="Filter by Status"
      actions={
        <>
          <Button onClick={() => onChange([])}>Select All</Button>
          <Button onClick={() => onChange(statuses)}>Select None</Button>
        </>
      }
    >
      <Row>
        {statuses.map((status) => (
          <Checkbox
            key={status}
            size="large"
            label={`${statusLabel(status)} (${formatCount(byStatus.get(status)?.length ?? 0)})`}
            checked={!hidden.includes(status)}
            onChange={(_, { checked }) =>
              onChange(checked ? hidden.filter((each) => each !== status) : [...hidden, status])
            }
          />
        ))}
      </Row>
      <Quiet>This narrows All orders. To pack always lists every paid order that needs vials.</Quiet>
    </Panel>
  );
}
