import type { ReactElement } from 'react';

const FORMAT = {
  month: '2-digit',
  day: '2-digit',
  year: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
} as const;

/** An instant, by this device's clock face. */
export function Moment({ at }: { at: string }): ReactElement {
  return <time dateTime={at}>{new Date(at).toLocaleString('en-US', FORMAT)}</time>;
}
