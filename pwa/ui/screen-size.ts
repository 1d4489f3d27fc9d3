import { useCallback, useSyncExternalStore } from 'react';

/** The widths below which a layout changes: a tablet held upright, and a phone. */
const WIDTHS = { portrait: 1008, phone: 640 };
export type ScreenSize = keyof typeof WIDTHS;

export const PORTRAIT = `@media (max-width: ${WIDTHS.portrait - 1}px)`;
export const PHONE = `@media (max-width: ${WIDTHS.phone - 1}px)`;

export function useIsAtMost(size: ScreenSize): boolean {
  const query = `(max-width: ${WIDTHS[size] - 1}px)`;
  const subscribe = useCallback(
    (onChange: () => void) => {
      const list = matchMedia(query);
      list.addEventListener('change', onChange);
      return () => list.removeEventListener('change', onChange);
    },
    [query],
  );
  return useSyncExternalStore(subscribe, () => matchMedia(query).matches);
}
