import { useCallback, useState } from 'react';
import type { z } from 'zod';

/** A choice that this device remembers. Losing it costs a tap, so full or blocked storage fails quietly. */
export interface SavedChoice<Value> {
  read(): Value | undefined;
  save(value: Value): void;
}

export function savedChoice<Value>(key: string, schema: z.ZodType<Value>): SavedChoice<Value> {
  return {
    read() {
      try {
        return schema.parse(JSON.parse(localStorage.getItem(key) ?? ''));
      } catch {
        return undefined;
      }
    },
    save(value) {
      try {
        localStorage.setItem(key, JSON.stringify(schema.parse(value)));
      } catch {
        // A choice that cannot be saved must not stop the work.
      }
    },
  };
}

export function useSaved<Value>(choice: SavedChoice<Value>, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => choice.read() ?? initial);
  const save = useCallback(
    (next: Value) => {
      setValue(next);
      choice.save(next);
    },
    [choice],
  );
  return [value, save];
}
