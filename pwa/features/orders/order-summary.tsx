import { BoxRegular, CartRegular, MoneyRegular, ReceiptRegular } from '@fluentui/react-icons';
import { useMemo, type ReactElement } from 'react';
import { salesOf } from '#shared-types/store/sales.ts';
import { formatMoney } from '#shared-types/values/money.ts';
import { counted } from '#shared-types/values/words.ts';
import { useSettings } from '../../data/use-settings.ts';
import { useTable } from '../../data/use-table.ts';
import { StatCard, StatCards } from '../../ui/stat-cards.tsx';

export function OrderSummary({ numberCount }: { numberCount: number | undefined }): ReactElement {
  const orders = useTable('orders');
  const { completedStatuses } = useSettings();
  const sales = useMemo(() => orders && salesOf(orders.rows, completedStatuses), [orders, completedStatuses]);
  const basis = sales && counted(sales.count, 'completed store order');
  return (
    <StatCards>
      <StatCard label="Total Orders" icon={<ReceiptRegular />} value={numberCount} />
      <StatCard
        label="Average Order Spend"
        icon={<CartRegular />}
        value={sales && formatMoney(sales.averageCents, sales.currency)}
        note={basis}
      />
      <StatCard
        label="Total Sales"
        icon={<MoneyRegular />}
        value={sales && formatMoney(sales.totalCents, sales.currency)}
        note={sales?.leftOut ? `${counted(sales.leftOut, 'order')} in other currencies left out` : basis}
      />
      <StatCard
        label="Avg Items per Order"
        icon={<BoxRegular />}
        value={sales?.averageItems.toFixed(1)}
        note={sales && counted(sales.count + sales.leftOut, 'completed store order')}
      />
    </StatCards>
  );
}
