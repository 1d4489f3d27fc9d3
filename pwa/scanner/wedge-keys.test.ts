import { expect, test } from 'vitest';
import { readWedgeKeys, type Key } from './wedge-keys.ts';

type Step = string | number | Partial<Key>;
const ENTER = { key: 'Enter' };

/** Text is typed a key every `gap` ms, and a number is a pause. Returns what each line end was taken for. */
function lineEnds(gap: number, ...steps: Step[]) {
  const meaningOf = readWedgeKeys();
  const plain = {
    key: '',
    ctrlKey: false,
    altKey: false,
    metaKey: false,
    shiftKey: false,
    repeat: false,
  };
  let timeStamp = 0;
  return steps.flatMap((step) => {
    if (typeof step === 'number') {
      timeStamp += step;
      return [];
    }
    const keys = typeof step === 'string' ? step.split('').map((key) => ({ key })) : [step];
    return keys.flatMap((key) => {
      const meaning = meaningOf({ ...plain, ...key, timeStamp: (timeStamp += gap) });
      if (meaning.kind === 'end') return meaning.last.isScannerPace ? meaning.last.text : 'other';
      return meaning.kind === 'line-feed' || key === ENTER ? meaning.kind : [];
    });
  });
}

test('a code and CR LF are one scan, however the LF is sent', () => {
  expect(lineEnds(8, 'BPC010K7M2', ENTER, ENTER)).toEqual(['BPC010K7M2', 'line-feed']);
  expect(lineEnds(8, 'BPC010K7M2', ENTER, { key: 'j', ctrlKey: true })).toEqual(['BPC010K7M2', 'line-feed']);
});

test("a person's Enter after a scan is their own", () => {
  expect(lineEnds(8, 'ABC1', ENTER, 200, ENTER)).toEqual(['ABC1', 'other']);
  expect(lineEnds(8, 'ABC1', ENTER, ENTER, ENTER)).toEqual(['ABC1', 'line-feed', 'other']);
});

test('a fast typist and a key held down are no scanner', () => {
  expect(lineEnds(70, 'BPC010K7M2', ENTER)).toEqual(['other']);
  const held = { key: '1', repeat: true };
  expect(lineEnds(8, '1', held, held, held, ENTER)).toEqual(['other']);
});

test('a code too slow to tell from typing still ends in one Enter', () => {
  expect(lineEnds(70, '12', ENTER, ENTER)).toEqual(['other', 'line-feed']);
});

test('what was typed earlier is no part of a scan, and a stutter does not cut one short', () => {
  expect(lineEnds(8, 'note', 900, 'ABC1', ENTER)).toEqual(['ABC1']);
  expect(lineEnds(8, '10', 150, 'D9T', ENTER)).toEqual(['10D9T']);
});

test('Shift, AltGr and the GS1 separator come through as the scanner meant them', () => {
  const altGr = { key: '@', ctrlKey: true, altKey: true };
  expect(lineEnds(8, '10A', { key: 'Shift' }, 'B', altGr, { key: ']', ctrlKey: true }, '21', ENTER)).toEqual([
    '10AB@\x1d21',
  ]);
});

test('Tab ends a scan, and Shift with Tab does not', () => {
  expect(lineEnds(8, 'ABC1', { key: 'Tab' }, 'ABC2', { key: 'Tab' }, ENTER)).toEqual([
    'ABC1',
    'ABC2',
    'line-feed',
  ]);
  expect(lineEnds(8, 'ABC1', { key: 'Tab', shiftKey: true })).toEqual([]);
});

test('after a long stutter the whole code is still on offer, beside its tail', () => {
  const meaningOf = readWedgeKeys();
  const keys = Object.entries({ 1: 0, 0: 8, D: 900, T: 908, Enter: 916 }).sort(([, a], [, b]) => a - b);
  const meanings = keys.map(([key, timeStamp]) => meaningOf({ key, timeStamp } as Key));
  expect(meanings.at(-1)).toMatchObject({
    whole: { text: '10DT', isScannerPace: false },
    last: { text: 'DT', isScannerPace: true },
  });
});
