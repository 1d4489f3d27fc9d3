import { isField, keystrokeIn, textOf, untype, type Keystroke } from './keystrokes.ts';
import {
  MAX_MEAN_GAP_MS,
  MAX_PAUSE_MS,
  MIN_LENGTH,
  readWedgeKeys,
  SILENCE_MS,
  type KeyRun,
} from './wedge-keys.ts';

/** A slow scanner keeps this pace, and hardly any typist. */
const BRISK_MS_PER_KEY = 120;
const LONG_FORM_FIELDS = 3;

export interface Scan {
  text: string;
  /** What had the focus. */
  target: EventTarget | null;
  /** False for keys that a person may have typed into a field. */
  isSure: boolean;
  endsInTab?: boolean;
}

export interface WedgeOptions {
  /** Whether to take these keys from the page. By default, those that are surely a scan. */
  takes?(scan: Scan): boolean;
  /** Keys came with no field to go to, and no Enter or Tab followed. */
  onCutOff?(text: string): void;
}

export interface Wedge {
  /** Resolves when no field holds a part of what may yet be a scan. */
  whenQuiet(): Promise<void>;
}

/** Catches what a USB or Bluetooth scanner types anywhere on the page. A scan leaves no text behind, and submits no form. */
export function listenForWedge(
  onScan: (scan: Scan) => void,
  { takes = ({ isSure }) => isSure, onCutOff }: WedgeOptions = {},
): Wedge {
  let meaningOf = readWedgeKeys();
  const keystrokes: Keystroke[] = [];
  let lastKeyAt = 0;
  let silence: ReturnType<typeof setTimeout> | undefined;
  let awaitingQuiet: (() => void)[] = [];

  function fallQuiet(): void {
    clearTimeout(silence);
    silence = undefined;
    for (const resolve of awaitingQuiet) resolve();
    awaitingQuiet = [];
  }

  function endRun(): Keystroke[] {
    fallQuiet();
    return keystrokes.splice(0);
  }

  function abandonRun(): void {
    const ended = endRun();
    if (ended.length >= MIN_LENGTH && !isInField(ended) && !takesKeys(document.activeElement))
      onCutOff?.(textOf(ended));
  }

  /** Keys in a field are kept: only the next key's timestamp tells a real pause from a busy page. */
  function onSilence(): void {
    if (isInField(keystrokes)) fallQuiet();
    else abandonRun();
  }

  function onKeyDown(event: KeyboardEvent): void {
    // Autofill sends a keydown that names no key.
    if (!event.key) return;
    const { target } = event;
    lastKeyAt = event.timeStamp;
    const meaning = meaningOf(event);
    switch (meaning.kind) {
      case 'modifier':
        return;
      case 'other':
        return abandonRun();
      case 'line-feed':
        return swallow(event);
      case 'end': {
        const typed = endRun();
        const scan = scansIn(meaning, event, typed).find(takes);
        if (!scan) return holdBackSubmit(meaning.last, event);
        swallow(event);
        untype(typed.slice(-scan.text.length));
        return onScan(scan);
      }
      case 'first':
        abandonRun();
        break;
      case 'next':
        // A space would press a button, and a slash or a Ctrl key would work the browser.
        if (event.ctrlKey ? !event.altKey : !takesKeys(target)) event.preventDefault();
    }
    keystrokes.push(keystrokeIn(target, meaning.character));
    clearTimeout(silence);
    silence = setTimeout(onSilence, SILENCE_MS + MAX_PAUSE_MS);
  }

  addEventListener('keydown', onKeyDown, true);
  // What is typed after a tap is no part of what was typed before it. A scan in full flow goes on.
  addEventListener(
    'pointerdown',
    ({ timeStamp }) => {
      if (timeStamp - lastKeyAt <= MAX_MEAN_GAP_MS) return;
      meaningOf = readWedgeKeys();
      abandonRun();
    },
    true,
  );
  return {
    whenQuiet: () =>
      silence !== undefined && isInField(keystrokes)
        ? new Promise((resolve) => awaitingQuiet.push(resolve))
        : Promise.resolve(),
  };
}

/** What the keys may have been, the longer reading first, since the tail of a code may be another code. */
function scansIn(
  { whole, last }: { whole: KeyRun; last: KeyRun },
  { target, key }: KeyboardEvent,
  typed: Keystroke[],
): Scan[] {
  const scanOf = ({ text }: KeyRun, isSure: boolean): Scan => ({
    text,
    target,
    isSure,
    endsInTab: key === 'Tab',
  });
  // With nowhere to type, keys are a scan at any pace.
  if (!takesKeys(target)) return [scanOf(whole, whole.text.length >= MIN_LENGTH || whole.isScannerPace)];
  if (target instanceof HTMLInputElement && target.type === 'password') return [];
  // The page moved the focus in mid-run, as a saved form does, so no field holds all of it.
  if (typed.some(({ field }) => field && field !== target)) return [scanOf(whole, true)];
  return [whole, last]
    .filter(({ text }) => text !== '')
    .map((run) => scanOf(run, run.isScannerPace && run.text.length >= MIN_LENGTH));
}

/** The Enter of a scanner that is too slow to be recognised must not submit a half-filled form either. */
function holdBackSubmit({ text, msPerKey }: KeyRun, event: KeyboardEvent): void {
  const form = event.key === 'Enter' && event.target instanceof HTMLInputElement && event.target.form;
  const isLong = form && [...form.elements].filter(isField).length >= LONG_FORM_FIELDS;
  if (isLong && text.length > MIN_LENGTH && msPerKey <= BRISK_MS_PER_KEY) event.preventDefault();
}

function isInField(keystrokes: Keystroke[]): boolean {
  return keystrokes.some(({ field }) => field);
}

function takesKeys(target: EventTarget | null): boolean {
  return (
    isField(target) ||
    (target instanceof Element && target.closest('[role=menu], [role=listbox], [role=combobox]') !== null)
  );
}

function swallow(event: KeyboardEvent): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}
