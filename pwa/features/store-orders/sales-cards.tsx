import { useMemo, type ReactElement } from 'react';
import { salesOf, totalsOf, type Sales } from '#shared-types/store/sales.ts';
import { formatMoney } from '#shared-types/values/money.ts';
import { counted } from '#shared-types/values/words.ts';
import { useSettings } from '../../data/use-settings.ts';
import { StatCard, StatCards } from '../../ui/stat-cards.tsx';
import type { OrderList } from './use-order-list.ts';

export function SalesCards({ list }: { list: OrderList | undefined }): ReactElement {
  const [all, shown] = [list?.orders, list?.shown];
  const { completedStatuses } = useSettings();
  const completed = useMemo(() => all && salesOf(all, completedStatuses), [all, completedStatuses]);
  const revenue = useMemo(() => shown && totalsOf(shown), [shown]);
  return (
    <StatCards>
      <StatCard label="Total Orders" value={all?.length} />
      <StatCard
        label="Average Order Price"
        value={completed && formatMoney(completed.averageCents, completed.currency)}
        note={noteOn(completed, 'Completed orders only')}
      />
      <StatCard
        label="Total Revenue"
        value={revenue && formatMoney(revenue.totalCents, revenue.currency)}
        note={noteOn(revenue, 'Of the orders shown')}
      />
    </StatCards>
  );
}

function noteOn(sales: Sales | undefined, scope: string): string {
  if (!sales?.leftOut) return scope;
  return `${scope}, leaving out ${counted(sales.leftOut, 'order')} not in ${sales.currency}`;
}
