import { MAX_MEAN_GAP_MS, MAX_PAUSE_MS } from './wedge-keys.ts';

/** How the text of a field came to be there. The times are those of its first and last key. */
export interface Typing {
  text: string;
  startedAt: number;
  lastAt: number;
}

/** Text that replaces the last, rather than extending or trimming it, starts afresh. */
export function typingAfter(before: Typing | undefined, text: string, keyAt: number): Typing {
  const goesOn =
    before && before.text !== '' && (text.startsWith(before.text) || text === before.text.slice(0, -1));
  return { text, startedAt: goesOn ? before.startedAt : keyAt, lastAt: keyAt };
}

/**
 * Whether only a person can have typed this and then pressed Enter. Text that came at once or at a scanner's pace
 * never counts. A scanner may be set to type slowly, but it does not stop to look before its Enter.
 */
export function isSurelyByHand({ text, startedAt, lastAt }: Typing, enterAt: number): boolean {
  return lastAt - startedAt > (text.length - 1) * MAX_MEAN_GAP_MS && enterAt - lastAt > MAX_PAUSE_MS;
}
