import { useEffect, useState } from 'react';
import type { z } from 'zod';
import { useLocalState, useSignal, useTablet } from '../../data/tablet-context.ts';

interface ServerAnswer<Answer> {
  /** The last one that came. */
  answer?: Answer;
  /** Why the latest request failed. */
  failure?: string;
}

/** Asks the server, and asks again when a sync brings changes, when the connection changes, and every `repeatMs`. */
export function useServerAnswer<Schema extends z.ZodType>(
  path: string,
  reply: Schema,
  repeatMs: number,
): ServerAnswer<z.output<Schema>> {
  const { link, sync } = useTablet();
  const connection = useSignal(sync.connection);
  const { revision } = useLocalState().meta;
  const [state, setState] = useState<ServerAnswer<z.output<Schema>>>({});
  useEffect(() => {
    let isWanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function ask(): Promise<void> {
      const outcome = await link.call(path, reply).then(
        (answer) => ({ answer, failure: undefined }),
        (error: Error) => ({ failure: error.message }),
      );
      if (!isWanted) return;
      setState((last) => ({ ...last, ...outcome }));
      timer = setTimeout(() => void ask(), repeatMs);
    }
    void ask();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [link, path, reply, repeatMs, connection, revision]);
  return state;
}
