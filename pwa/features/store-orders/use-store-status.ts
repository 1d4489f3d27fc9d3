import { useEffect, useState } from 'react';
import { storeStatus, type StoreStatus } from '#shared-types/orders/store-status.ts';
import { useSignal, useTablet } from '../../data/tablet-context.ts';
import { messageOf } from '../../ui/use-submit.ts';

const CHECK_EVERY_MS = 10_000;
const REFRESH_TIMEOUT_MS = 40_000;

export interface StoreFetching {
  /** Undefined until the server has answered, and while it cannot be reached. */
  status: StoreStatus | undefined;
  error: string | undefined;
  isRefreshing: boolean;
  refresh(): void;
}

export function useStoreStatus(): StoreFetching {
  const tablet = useTablet();
  const connection = useSignal(tablet.sync.connection);
  const [status, setStatus] = useState<StoreStatus>();
  const [failure, setFailure] = useState<string>();
  const [isRefreshing, setRefreshing] = useState(false);

  useEffect(() => {
    let isWanted = true;
    async function check(): Promise<void> {
      // Being offline is no error here: the header says so, and the orders on the tablet still show.
      const reply = await tablet.link.call('/api/woocommerce/status', storeStatus).catch(() => undefined);
      if (!isWanted) return;
      setStatus(reply);
      if (reply) setFailure(undefined);
    }
    void check();
    const timer = setInterval(() => void check(), CHECK_EVERY_MS);
    return () => {
      isWanted = false;
      clearInterval(timer);
    };
  }, [tablet, connection]);

  async function refresh(): Promise<void> {
    setRefreshing(true);
    setFailure(undefined);
    try {
      const options = { json: {}, timeoutMs: REFRESH_TIMEOUT_MS };
      setStatus(await tablet.link.call('/api/woocommerce/refresh', storeStatus, options));
    } catch (error) {
      setFailure(messageOf(error, 'Failed to fetch WooCommerce orders'));
    }
    tablet.requestSync();
    setRefreshing(false);
  }

  return {
    status,
    error: status?.isConnected === false ? undefined : (failure ?? status?.lastError ?? undefined),
    isRefreshing,
    refresh: () => void refresh(),
  };
}
