/** After a longer pause, what follows may be a new run of keys. Bluetooth scanners stutter for less. */
export const MAX_PAUSE_MS = 300;
/** After this long, what came before is over. */
export const SILENCE_MS = 2000;
/** Two line ends this close together are one CR LF. */
const LINE_END_MS = 120;
/** Nobody keeps this pace up by hand: it is 300 words a minute. */
export const MAX_MEAN_GAP_MS = 40;
export const MIN_LENGTH = 3;
const GROUP_SEPARATOR = '\x1d';

export type Key = Pick<
  KeyboardEvent,
  'key' | 'timeStamp' | 'ctrlKey' | 'altKey' | 'metaKey' | 'shiftKey' | 'repeat'
>;

/** The keys before an Enter or a Tab. */
export interface KeyRun {
  text: string;
  msPerKey: number;
  /** Only a scanner can have typed it. */
  isScannerPace: boolean;
}

export type KeyMeaning =
  /** A character that may open a scan, or one that follows it. */
  | { kind: 'first' | 'next'; character: string }
  /** `last` is the part of `whole` that follows its last pause. */
  | { kind: 'end'; whole: KeyRun; last: KeyRun }
  /** The LF of a CR LF. */
  | { kind: 'line-feed' }
  /** Shift and its like, which change nothing. */
  | { kind: 'modifier' }
  | { kind: 'other' };

/** Returns a function to call for every key press. It gathers keys into runs, and measures their pace. */
export function readWedgeKeys(): (key: Key) => KeyMeaning {
  let whole = { text: '', startedAt: 0 };
  let last = whole;
  let previousAt = -Infinity;
  let hasLineEnded = false;

  return (key) => {
    if (['Shift', 'Control', 'Alt', 'AltGraph', 'CapsLock'].includes(key.key)) return { kind: 'modifier' };
    const { timeStamp } = key;
    const pause = timeStamp - previousAt;
    const fresh = { text: '', startedAt: timeStamp };
    const isOver = whole.text === '' || pause > SILENCE_MS;
    if (isOver) whole = fresh;
    if (isOver || pause > MAX_PAUSE_MS) last = fresh;
    const followsLineEnd = hasLineEnded && pause <= LINE_END_MS;
    const character = characterOf(key);
    previousAt = timeStamp;
    hasLineEnded = character === '\n' && !isOver;

    // A space on its own presses a button.
    if (character !== undefined && character !== '\n' && !(isOver && character === ' ')) {
      [whole, last] = [
        { ...whole, text: whole.text + character },
        { ...last, text: last.text + character },
      ];
      return { kind: isOver ? 'first' : 'next', character };
    }
    const runOf = ({ text, startedAt }: typeof whole): KeyRun => {
      const msPerKey = (timeStamp - startedAt) / text.length;
      const isUnbroken = text === last.text;
      return { text, msPerKey, isScannerPace: isUnbroken && msPerKey <= MAX_MEAN_GAP_MS };
    };
    const end = { kind: 'end', whole: runOf(whole), last: runOf(last) } as const;
    whole = fresh;
    if (character !== '\n') return { kind: 'other' };
    if (followsLineEnd && key.key !== 'Tab') return { kind: 'line-feed' };
    return isOver ? { kind: 'other' } : end;
  };
}

/** Scanners send control characters as Ctrl and a key. Ctrl with Alt is how Windows reports AltGr. */
function characterOf({ key, ctrlKey, altKey, metaKey, shiftKey, repeat }: Key): string | undefined {
  if (repeat || metaKey) return undefined;
  if (key === 'Enter' || (key === 'Tab' && !shiftKey)) return '\n';
  if (ctrlKey && !altKey) return { j: '\n', ']': GROUP_SEPARATOR }[key.toLowerCase()];
  return key.length === 1 ? key : undefined;
}
