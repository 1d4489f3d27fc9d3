import { useCallback, useSyncExternalStore } from 'react';
import { useTablet } from './tablet-context.ts';

const MINUTE_MS = 60_000;

/** The present minute by the server's clock, so that a screen left open overnight moves on with the date. */
export function useMinute(): number {
  const tablet = useTablet();
  const subscribe = useCallback(
    (onChange: () => void) => {
      const timer = setInterval(onChange, 5000);
      // A sync can correct the clock.
      const unsubscribe = tablet.view.state.subscribe(onChange);
      return () => {
        clearInterval(timer);
        unsubscribe();
      };
    },
    [tablet],
  );
  return useSyncExternalStore(subscribe, () => Math.floor(tablet.now().getTime() / MINUTE_MS) * MINUTE_MS);
}
