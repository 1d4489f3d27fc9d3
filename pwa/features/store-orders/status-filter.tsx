import { Button, Checkbox } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { statusLabel } from '#shared-types/packing/packing-status.ts';
import { formatCount } from '#shared-types/values/words.ts';
import { Panel, Row } from '../../ui/page.tsx';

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
  counts: ReadonlyMap<string, number> | undefined;
  hidden: string[];
  onChange(hidden: string[]): void;
}

export function StatusFilter({ counts, hidden, onChange }: StatusFilterProps): ReactElement {
  const statuses = [...new Set([...STANDARD_STATUSES, ...[...(counts?.keys() ?? []), ...hidden].sort()])];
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
            label={`${statusLabel(status)} (${formatCount(counts?.get(status) ?? 0)})`}
            checked={!hidden.includes(status)}
            onChange={(_, { checked }) =>
              onChange(checked ? hidden.filter((each) => each !== status) : [...hidden, status])
            }
          />
        ))}
      </Row>
    </Panel>
  );
}
