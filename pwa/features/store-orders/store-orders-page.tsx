import { useEffect, useState, type ComponentType, type ReactElement } from 'react';
import { Navigate, useSearchParams } from 'react-router-dom';
import { z } from 'zod';
import { benchPath, LIST_PATH } from '../../domain-ui/packing/bench-navigation.ts';
import { ShelfContext, useLoadedShelf, useShelf } from '../../domain-ui/packing/shelf.ts';
import { useAwaitedScans } from '../../domain-ui/use-scans.ts';
import { savedChoice, useSaved } from '../../ui/saved-choice.ts';
import { LoadingCards } from './order-cards.tsx';
import { OrderListPage } from './order-list-page.tsx';
import type { OrderFilter } from './use-order-list.ts';
import { nextToPack, useOwnQueue } from './use-own-queue.ts';

const filterChoices = z.object({
  view: z.enum(['all', 'to-pack']),
  hiddenStatuses: z.array(z.string()),
  chosenIds: z.array(z.string()).default([]),
});
const savedFilter = savedChoice('store-order-filter', filterChoices);
const NO_FILTER: z.infer<typeof filterChoices> = { view: 'to-pack', hiddenStatuses: [], chosenIds: [] };

/** The list of store orders, or one of them on the bench. The filter outlasts a visit to the bench. */
export function StoreOrdersPage({ Bench }: { Bench: ComponentType<{ orderId: string }> }): ReactElement {
  const shelf = useLoadedShelf();
  const [parameters, setParameters] = useSearchParams();
  const [saved, save] = useSaved(savedFilter, NO_FILTER);
  const [search, setSearch] = useState('');
  const isQueueAsked = parameters.has('to-pack');
  const filter: OrderFilter = { ...saved, search, ...(isQueueAsked && { view: 'to-pack' }) };
  const [packId, afterId] = [parameters.get('pack'), parameters.get('after')];
  useAwaitedScans();
  useEffect(() => {
    if (!isQueueAsked) return;
    if (saved.view === 'to-pack') setParameters({}, { replace: true });
    else save({ ...saved, view: 'to-pack' });
  }, [isQueueAsked, saved, save, setParameters]);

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
