import { useState, type ComponentType, type ReactElement } from 'react';
import { Navigate, useSearchParams } from 'react-router-dom';
import { benchPath, LIST_PATH } from '../../domain-ui/packing/bench-navigation.ts';
import { ShelfContext, useLoadedShelf, useShelf } from '../../domain-ui/packing/shelf.ts';
import { useAwaitedScans } from '../../domain-ui/use-scans.ts';
import { useSaved } from '../../ui/saved-choice.ts';
import { LoadingCards } from './order-cards.tsx';
import { OrderListPage } from './order-list-page.tsx';
import { NO_FILTER, savedFilter } from './saved-filter.ts';
import type { OrderFilter } from './use-order-list.ts';
import { nextToPack, useOwnQueue } from './use-own-queue.ts';

/** The list of store orders, or one of them on the bench. The filter outlasts a visit to the bench. */
export function StoreOrdersPage({ Bench }: { Bench: ComponentType<{ orderId: string }> }): ReactElement {
  const shelf = useLoadedShelf();
  const [parameters] = useSearchParams();
  const [saved, save] = useSaved(savedFilter, NO_FILTER);
  const [search, setSearch] = useState('');
  const filter = { ...saved, search };
  const [packId, afterId] = [parameters.get('pack'), parameters.get('after')];
  useAwaitedScans();

  function changeFilter(changes: Partial<OrderFilter>): void {
    const { search: typed, ...choices } = { ...filter, ...changes };
    setSearch(typed);
    save(choices);
  }

  function content(): ReactElement {
    if (packId) return shelf ? <Bench key={packId} orderId={packId} /> : <LoadingCards />;
    if (afterId) return shelf ? <NextOrder afterId={afterId} filter={filter} /> : <LoadingCards />;
    return <OrderListPage shelf={shelf} filter={filter} onFilter={changeFilter} />;
  }
  return <ShelfContext value={shelf}>{content()}</ShelfContext>;
}

function NextOrder({ afterId, filter }: { afterId: string; filter: OrderFilter }): ReactElement {
  const queue = useOwnQueue(useShelf(), filter.chosenIds, afterId);
  if (!queue) return <LoadingCards />;
  const next = nextToPack(queue, queue.held);
  return <Navigate replace to={next ? benchPath(next.id) : LIST_PATH} />;
}
