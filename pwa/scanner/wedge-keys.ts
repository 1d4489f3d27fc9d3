/** A longer pause starts a new run of keys. Bluetooth scanners stutter, and the tail of a code may be another code. */
export const MAX_PAUSE_MS = 300;
/** Two line ends this close together are one CR LF. */
export const LINE_END_MS = 120;
/** Nobody keeps this pace up by hand: it is 300 words a minute. */
export const MAX_MEAN_GAP_MS = 40;
const MIN_LENGTH = 3;
const GROUP_SEPARATOR = '\x1d';

export type Key = Pick<KeyboardEvent, 'key' | 'timeStamp' | 'ctrlKey' | 'altKey' | 'metaKey' | 'repeat'>;

export type KeyMeaning =
  /** A character that may open a scan, or one that hurries after it. */
  | { kind: 'first' | 'next' }
  | { kind: 'scan'; text: string }
  /** The LF of a CR LF. */
  | { kind: 'line-feed' }
  | { kind: 'other' };

/** Returns a function to call for every key press. It tells a scanner that types from a person by their pace. */
export function readWedgeKeys(): (key: Key) => KeyMeaning {
  let run = { text: '', startedAt: 0 };
  let lastAt = -Infinity;
  let hasLineEnded = false;

  return (key) => {
    if (['Shift', 'Control', 'Alt', 'AltGraph', 'CapsLock'].includes(key.key)) return { kind: 'other' };
    const pause = key.timeStamp - lastAt;
    const text = pause <= MAX_PAUSE_MS ? run.text : '';
    const followsLineEnd = hasLineEnded && pause <= LINE_END_MS;
    const character = characterOf(key);
    lastAt = key.timeStamp;
    hasLineEnded = character === '\n' && text !== '';

    if (character !== undefined && character !== '\n') {
      run = { text: text + character, startedAt: text === '' ? key.timeStamp : run.startedAt };
      return { kind: text === '' ? 'first' : 'next' };
    }
    run.text = '';
    if (character === undefined) return { kind: 'other' };
    if (followsLineEnd) return { kind: 'line-feed' };
    const isScan =
      text.length >= MIN_LENGTH && key.timeStamp - run.startedAt <= text.length * MAX_MEAN_GAP_MS;
    return isScan ? { kind: 'scan', text } : { kind: 'other' };
  };
}

/** Scanners send control characters as Ctrl and a key. Ctrl with Alt is how Windows reports AltGr. */
function characterOf({ key, ctrlKey, altKey, metaKey, repeat }: Key): string | undefined {
  if (repeat || metaKey) return undefined;
  if (key === 'Enter') return '\n';
  if (ctrlKey && !altKey) return { j: '\n', ']': GROUP_SEPARATOR }[key.toLowerCase()];
  return key.length === 1 ? key : undefined;
}
