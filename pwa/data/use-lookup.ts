import { useEffect, useState } from 'react';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { useLocalState, useTablet } from './tablet-context.ts';

/**
 * A live answer read by key, which loads no table. `ask` must keep its identity (`useCallback`), and the answer
 * is undefined until it is that `ask`'s own.
 */
export function useLookup<Answer>(ask: (rows: RowSource) => Promise<Answer>): Answer | undefined {
  const { view } = useTablet();
  const state = useLocalState();
  const [result, setResult] = useState<{ ask: typeof ask; answer?: Answer; failure?: Error }>();
  useEffect(() => {
    let isWanted = true;
    view.read(ask).then(
      (answer) => isWanted && setResult({ ask, answer }),
      (failure: Error) => isWanted && setResult({ ask, failure }),
    );
    return () => {
      isWanted = false;
    };
  }, [view, ask, state]);
  if (result?.failure) console.error(result.failure);
  return result?.ask === ask ? result.answer : undefined;
}
