import { useEffect, useRef, useState } from 'react';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { useTablet } from './tablet-context.ts';

/**
 * Runs `ask` again whenever the rows change. It reads by key, so no table is loaded. `ask` must keep its identity
 * (`useCallback`), and the answer is undefined until it is that `ask`'s own.
 */
export function useLookup<Answer>(ask: (rows: RowSource) => Promise<Answer>): Answer | undefined {
  const { view } = useTablet();
  const [result, setResult] = useState<{ ask: typeof ask; answer: Answer | undefined }>();
  const reading = useRef(Promise.resolve());
  useEffect(() => {
    let isWanted = true;
    let shown: Answer | undefined;
    let isQueued = false;
    async function read(): Promise<void> {
      isQueued = false;
      if (!isWanted) return;
      const answer = await view.read(ask).catch((failure: unknown) => {
        console.error(failure);
        return undefined;
      });
      if (!isWanted || answer === shown) return;
      shown = answer;
      setResult({ ask, answer });
    }
    // One read at a time. Otherwise each key of a scan would queue a read, and delay the scan's own.
    function lookUp(): void {
      if (!isQueued) reading.current = reading.current.then(read);
      isQueued = true;
    }
    lookUp();
    const unsubscribe = view.state.subscribe(lookUp);
    return () => {
      isWanted = false;
      unsubscribe();
    };
  }, [view, ask]);
  return result?.ask === ask ? result.answer : undefined;
}
