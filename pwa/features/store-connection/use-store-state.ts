import { useCallback, useEffect, useState } from 'react';
import { connectionReply, type ConnectionReply } from '#shared-types/orders/store-connection.ts';
import { storeStatus, type StoreStatus } from '#shared-types/orders/store-status.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { messageOf } from '../../ui/use-submit.ts';

export const CONNECTION_PATH = '/api/woocommerce/connection';

const BUSY_MS = 1500;
const IDLE_MS = 10_000;

interface StoreState {
  /** The server's last answer. It stays through an outage, so that a half-filled form does too. */
  known?: { connection: ConnectionReply; status: StoreStatus };
  problem?: string;
}

/** What the server says about the store, kept fresh while the screen is open. */
export function useStoreState(): StoreState & { reload(): void } {
  const { link } = useTablet();
  const [state, setState] = useState<StoreState>({});
  const [round, setRound] = useState(0);
  const reload = useCallback(() => setRound((count) => count + 1), []);

  useEffect(() => {
    let isCurrent = true;
    let timer: number | undefined;
    function show(answer: StoreState): void {
      if (!isCurrent) return;
      setState(({ known }) => ({ known, ...answer }));
      timer = window.setTimeout(reload, answer.known?.status.isFetching ? BUSY_MS : IDLE_MS);
    }
    Promise.all([
      link.call(CONNECTION_PATH, connectionReply),
      link.call('/api/woocommerce/status', storeStatus),
    ]).then(
      ([connection, status]) => show({ known: { connection, status } }),
      (error: unknown) => show({ problem: messageOf(error, 'Failed to load the store connection') }),
    );
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [link, reload, round]);

  return { ...state, reload };
}
