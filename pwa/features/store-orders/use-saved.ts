import { useState } from 'react';
import type { z } from 'zod';

/** A choice that this device remembers. Losing it costs a tap, so storage may fail quietly. */
export function useSaved<Value>(
  key: string,
  schema: z.ZodType<Value>,
  initial: Value,
): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => {
    try {
      return schema.parse(JSON.parse(localStorage.getItem(key) ?? ''));
    } catch {
      return initial;
    }
  });
  function save(next: Value): void {
    setValue(next);
    try {
      localStorage.setItem(key, JSON.stringify(next));
    } catch {
      // The choice still holds until the page closes.
    }
  }
  return [value, save];
}
