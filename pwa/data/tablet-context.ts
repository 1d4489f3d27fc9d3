import { createContext, useContext, useSyncExternalStore } from 'react';
import type { LocalState } from '../sync/local-view.ts';
import { Signal } from '../sync/signal.ts';
import type { Tablet } from '../sync/tablet.ts';

export { Signal, type Tablet };

export const TabletContext = createContext<Tablet | undefined>(undefined);

/** For running commands (`run`) and for the few calls that need a connection (`link`). */
export function useTablet(): Tablet {
  const tablet = useContext(TabletContext);
  if (!tablet) throw new Error('useTablet needs a TabletContext');
  return tablet;
}

export function useSignal<Value>(signal: Signal<Value>): Value {
  return useSyncExternalStore(signal.subscribe, () => signal.value);
}

/** Unlike `useLocalState`, it does not redraw with each save. */
export function useIsSignedIn(): boolean {
  const { state } = useTablet().view;
  return useSyncExternalStore(state.subscribe, () => Boolean(state.value?.meta.token));
}

export function useLocalState(): LocalState {
  const state = useSignal(useTablet().view.state);
  if (!state) throw new Error("The app is drawn only after the view's first refresh");
  return state;
}
