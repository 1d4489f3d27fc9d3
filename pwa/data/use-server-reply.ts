import { useEffect, useState } from 'react';
import type { z } from 'zod';
import { useSignal, useTablet } from './tablet-context.ts';
import { useMinute } from './use-now.ts';

export interface ServerReply<Value> {
  /** Undefined while it loads, and after a failure: what the server said earlier may no longer be true. */
  value?: Value;
  problem?: string;
  reload(): void;
}

/** What only the server knows. It is asked again each minute, and whenever the connection comes or goes. */
export function useServerReply<Schema extends z.ZodType>(
  path: string,
  schema: Schema,
): ServerReply<z.output<Schema>> {
  const { link, sync } = useTablet();
  const connection = useSignal(sync.connection);
  const minute = useMinute();
  const [reloads, setReloads] = useState(0);
  const [outcome, setOutcome] = useState<{ value?: z.output<Schema>; problem?: string }>({});

  useEffect(() => {
    let isCurrent = true;
    link.call(path, schema).then(
      (value) => isCurrent && setOutcome({ value }),
      (error: Error) => isCurrent && setOutcome({ problem: error.message }),
    );
    return () => {
      isCurrent = false;
    };
  }, [link, path, schema, connection, minute, reloads]);

  return { ...outcome, reload: () => setReloads((count) => count + 1) };
}
