import { useEffectEvent, useLayoutEffect } from 'react';
import { listenForWedge, type WedgeListener } from './wedge.ts';

/**
 * Takes scans from a scanner that types, wherever the focus is. A scan submits no form and leaves no text in the
 * focused field. Only one listener gets each scan, the oldest, so a page disables its own while a dialog needs them.
 */
export function useWedgeScanner(onScan: WedgeListener, isEnabled = true): void {
  const handOver = useEffectEvent(onScan);
  // Before the page shows: a scan that began unheard would be cut short.
  useLayoutEffect(
    () => (isEnabled ? listenForWedge((text, target) => handOver(text, target)) : undefined),
    [isEnabled],
  );
}
