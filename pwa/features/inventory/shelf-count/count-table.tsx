import { BoxRegular } from '@fluentui/react-icons';
import type { ReactElement, ReactNode } from 'react';
import { formatCount } from '#shared-types/values/words.ts';
import { DataTable, type Column } from '../../../ui/data-table.tsx';
import { EmptyState } from '../../../ui/empty-state.tsx';
import { Tag } from '../../../ui/tag.tsx';
import { Code, Quiet } from '../../../ui/text.tsx';
import { LastCounted } from '../last-counted.tsx';
import type { StockEntry } from '../use-stock-entries.ts';
import { CountField } from './count-field.tsx';
import { signed, vialsIn } from './counted-item.ts';
import type { CountDraft } from './use-count-draft.ts';

interface CountTableProps {
  entries: StockEntry[] | undefined;
  draft: CountDraft;
}

export function CountTable({ entries, draft }: CountTableProps): ReactElement {
  function outcomeOf({ item, recounts }: StockEntry): ReactNode {
    const tally = draft.tallies[item.id];
    if (!tally) return recounts.length > 0 && <Tag tone="caution">Recount</Tag>;
    const found = vialsIn(tally.typed);
    if (found === undefined) return <Tag tone="bad">Not a count</Tag>;
    if (found === tally.seenLevel) return <Tag tone="good">Agrees</Tag>;
    return <Tag tone="caution">{signed(found - tally.seenLevel)}</Tag>;
  }

  const columns: Column<StockEntry>[] = [
    {
      header: 'Shelf',
      width: 120,
      foldsAt: 'phone',
      cell: ({ item }) => item.location || <Quiet>None</Quiet>,
    },
    {
      header: 'Product',
      cell: ({ product, item }) => (
        <>
          <div>{product}</div>
          <Code>{item.batchNumber}</Code>
        </>
      ),
    },
    { header: 'Last Counted', width: 120, foldsAt: 'phone', cell: ({ item }) => <LastCounted item={item} /> },
    {
      header: 'On Record',
      width: 96,
      align: 'end',
      foldsAt: 'phone',
      cell: ({ item }) => formatCount(item.stockLevel),
    },
    {
      header: 'Counted',
      width: 104,
      align: 'end',
      cell: (entry) => <CountField entry={entry} draft={draft} />,
    },
    { header: 'Difference', width: 112, cell: outcomeOf },
  ];
  return (
    <DataTable
      label="Shelves"
      columns={columns}
      items={entries}
      keyOf={({ item }) => item.id}
      empty={
        <EmptyState
          icon={<BoxRegular />}
          title="Nothing to count here"
          hint="A search also finds items that have no stock on record."
        />
      }
    />
  );
}
