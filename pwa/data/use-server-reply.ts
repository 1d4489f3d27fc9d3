import { useEffect, useEffectEvent, useState } from 'react';
import type { z } from 'zod';
import { useSignal, useTablet } from './tablet-context.ts';

interface Outcome<Value> {
  /** Undefined while it loads, and after a failure: what the server said earlier may no longer be true. */
  value?: Value;
  /** The last reply that came. It stays through an outage. */
  lastValue?: Value;
  problem?: string;
}

export interface ServerReply<Value> extends Outcome<Value> {
  reload(): void;
  /** Shows a newer reply that another request brought. */
  replace(value: Value): void;
}

interface PollOptions<Value> {
  everyMs?: number | ((latest: Value | undefined) => number);
  /** A change of this asks again at once. */
  version?: number;
}

/** Polls for what only the server knows. It also asks again whenever the connection comes or goes. */
export function useServerReply<Schema extends z.ZodType>(
  path: string,
  schema: Schema,
  { everyMs = 60_000, version }: PollOptions<z.output<Schema>> = {},
): ServerReply<z.output<Schema>> {
  const { link, sync } = useTablet();
  const connection = useSignal(sync.connection);
  const [reloads, setReloads] = useState(0);
  const [outcome, setOutcome] = useState<Outcome<z.output<Schema>>>({});
  const delayAfter = useEffectEvent((latest?: z.output<Schema>) =>
    typeof everyMs === 'number' ? everyMs : everyMs(latest),
  );

  useEffect(() => {
    let isCurrent = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function poll(): Promise<void> {
      const next: Outcome<z.output<Schema>> = await link.call(path, schema).then(
        (value) => ({ value, lastValue: value }),
        (error: Error) => ({ problem: error.message }),
      );
      if (!isCurrent) return;
      setOutcome(({ lastValue }) => ({ lastValue, ...next }));
      timer = setTimeout(() => void poll(), delayAfter(next.value));
    }
    void poll();
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [link, path, schema, connection, version, reloads]);

  return {
    ...outcome,
    reload: () => setReloads((count) => count + 1),
    replace: (value) => setOutcome({ value, lastValue: value }),
  };
}
