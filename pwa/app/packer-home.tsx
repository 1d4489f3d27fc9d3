import { Spinner } from '@fluentui/react-components';
import { useEffect, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { useLocalState } from '../data/tablet-context.ts';
import { useStoreStatuses } from '../data/use-store-orders.ts';
import { QUEUE_PATH } from '../domain-ui/packing/bench-navigation.ts';
import { useAwaitedScans } from '../domain-ui/use-scans.ts';

/** A packer starts at the work: the queue or, in a shop with no store orders, Quick Entry. */
export function PackerHome(): ReactElement {
  const navigate = useNavigate();
  const { isReady } = useLocalState().meta;
  const statuses = useStoreStatuses();
  const hasStoreOrders = statuses && statuses.size > 0;
  useAwaitedScans();
  useEffect(() => {
    // A first sync may yet bring one.
    if (hasStoreOrders === undefined || (!hasStoreOrders && !isReady)) return;
    void navigate(hasStoreOrders ? QUEUE_PATH : '/order-entry', { replace: true });
  }, [hasStoreOrders, isReady, navigate]);
  return <Spinner label="Loading" />;
}
