import { useState } from 'react';

/** While `value` loads more, the last that it was. A list then never blinks when a new row arrives. */
export function useLastLoaded<Value>(value: Value | undefined): Value | undefined {
  const [last, setLast] = useState(value);
  if (value !== undefined && value !== last) setLast(value);
  return value ?? last;
}
