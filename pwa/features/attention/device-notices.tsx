import type { ReactNode } from 'react';
import { useLocalState, useSignal, useTablet } from '../../data/tablet-context.ts';
import { useMinute } from '../../data/use-minute.ts';
import { Notice } from '../../ui/notice.tsx';
import { durationInWords } from './sync-words.ts';

export function ClockNotice(): ReactNode {
  const tablet = useTablet();
  const { clockOffsetMs } = useLocalState().meta;
  useMinute();
  if (tablet.hasClockGoneBack()) {
    return (
      <Notice intent="warning" title="This device's clock has gone back.">
        The app goes by the time of its last sync, so newer data may be missing. Dates and expiry are checked
        again at the next sync.
      </Notice>
    );
  }
  return (
    clockOffsetMs !== 0 && (
      <Notice
        title={`This device's clock is ${durationInWords(Math.abs(clockOffsetMs))} ${clockOffsetMs > 0 ? 'slow' : 'fast'}.`}
      >
        The app goes by the server's time instead.
      </Notice>
    )
  );
}

export function StorageFullNotice(): ReactNode {
  return (
    useSignal(useTablet().sync.connection) === 'storage-full' && (
      <Notice intent="error" title="This device's storage is full.">
        It cannot take in new data, recalls included. What is saved here is still sent. Free some space on the
        device, but do not clear the browser's data.
      </Notice>
    )
  );
}
