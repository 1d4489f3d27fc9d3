import type { ReactElement } from 'react';

const PATHS = {
  check: 'M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zM7.5 12.5l3 3 6-7',
  warning: 'M12 3 2 20.5h20zM12 10v5m0 2.5v.1',
  clock: 'M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zM12 7v5l3 2',
  question: 'M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zM9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.3-1 .9-1 1.7m0 3v.1',
  scan: 'M3 8V5a2 2 0 0 1 2-2h3m8 0h3a2 2 0 0 1 2 2v3m0 8v3a2 2 0 0 1-2 2h-3m-8 0H5a2 2 0 0 1-2-2v-3M7 12h10',
  close: 'M6 6l12 12M18 6 6 18',
  vial: 'M8.5 2.5h7v3h-7zM9.5 5.5v2L7 10v10a1.5 1.5 0 0 0 1.5 1.5h7A1.5 1.5 0 0 0 17 20V10l-2.5-2.5v-2M7 14h10',
};
export type IconName = keyof typeof PATHS;

export function Icon({ name, size }: { name: IconName; size: number }): ReactElement {
  return (
    <svg
      width={size}
      height={size}
      viewBox="0 0 24 24"
      fill="none"
      stroke="currentColor"
      strokeWidth="1.75"
      strokeLinecap="round"
      strokeLinejoin="round"
      aria-hidden="true"
    >
      <path d={PATHS[name]} />
    </svg>
  );
}
