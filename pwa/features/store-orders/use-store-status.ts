import { useState } from 'react';
import { storeStatus, type StoreStatus } from '#shared-types/store/store-status.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { useServerReply } from '../../data/use-server-reply.ts';
import { messageOf } from '../../ui/forms/use-submit.ts';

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
  // Being offline is no error here: the header says so, and the orders on the tablet still show.
  const {
    value: status,
    lastValue,
    replace,
  } = useServerReply('/api/woocommerce/status', storeStatus, { everyMs: CHECK_EVERY_MS });
  const [isRefreshing, setRefreshing] = useState(false);
  const [failure, setFailure] = useState<string>();
  // A failed Refresh shows until the server next answers.
  const [answered, setAnswered] = useState(lastValue);
  if (answered !== lastValue) {
    setAnswered(lastValue);
    setFailure(undefined);
  }

  async function refresh(): Promise<void> {
    setRefreshing(true);
    setFailure(undefined);
    try {
      const options = { json: {}, timeoutMs: REFRESH_TIMEOUT_MS };
      replace(await tablet.link.call('/api/woocommerce/refresh', storeStatus, options));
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
