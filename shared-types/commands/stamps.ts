import { z } from 'zod';
import { hashOf } from '../values/hash.ts';

/**
 * A stamp for each guarded part of a row: the sum of the hashes of every command that wrote the part, whether that
 * write won, agreed or lost. Two copies have the same stamp only if they have seen the same writes. A missing stamp is 0.
 */
export const stampsField = z.record(z.string().max(200), z.int());
export type Stamps = z.infer<typeof stampsField>;

/** Keeps a stamp a small integer, which is quick to parse and to hold. */
const RANGE = 2 ** 30;

export function stampOf(text: string): number {
  return hashOf(text) % RANGE;
}

/** The stamps after a command has written these parts. */
export function stampedBy(commandId: string, stamps: Stamps, parts: string[]): Stamps {
  return addStamps(stamps, Object.fromEntries(parts.map((part) => [part, stampOf(commandId)])));
}

export function addStamps(stamps: Stamps, more: Stamps): Stamps {
  const sum = { ...stamps };
  for (const [part, stamp] of Object.entries(more)) sum[part] = ((sum[part] ?? 0) + stamp) % RANGE;
  return sum;
}

/** With a stamp for each of these parts, even one that nothing has written yet. */
export function including(parts: readonly string[], stamps: Stamps): Stamps {
  return { ...Object.fromEntries(parts.map((part) => [part, 0])), ...stamps };
}
