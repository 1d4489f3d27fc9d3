import { expect, test } from 'vitest';
import { isSurelyByHand, typingAfter, type Typing } from './hand-typing.ts';

test.each([
  { who: 'a person who looks at the list', texts: ['K', 'K7', 'K7M'], gap: 150, pause: 600, isSure: true },
  { who: 'a person who mends a slip', texts: ['K', 'K7', 'K7N', 'K7'], gap: 150, pause: 600, isSure: true },
  { who: 'a scanner', texts: ['K', 'K7', 'K7M'], gap: 5, pause: 5, isSure: false },
  { who: 'a scanner that is set to be slow', texts: ['K', 'K7', 'K7M'], gap: 100, pause: 100, isSure: false },
  { who: 'a scanner, with Enter by hand', texts: ['K', 'K7', 'K7M'], gap: 5, pause: 2000, isSure: false },
  { who: 'a scanner that pastes', texts: ['K7M'], gap: 0, pause: 2000, isSure: false },
  {
    who: 'a scanner that pastes over a search',
    texts: ['B', 'BP', 'K7M'],
    gap: 900,
    pause: 2000,
    isSure: false,
  },
])('$who is surely a person: $isSure', ({ texts, gap, pause, isSure }) => {
  const empty: Typing = { text: '', startedAt: -5000, lastAt: -5000 };
  const typing = texts.reduce((before, text, index) => typingAfter(before, text, index * gap), empty);
  expect(isSurelyByHand(typing, typing.lastAt + pause)).toBe(isSure);
});
