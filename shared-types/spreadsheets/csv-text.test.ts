import { expect, test } from 'vitest';
import { toCsv, withoutGuard } from './csv-text.ts';

test('a file has a byte order mark, CRLF line ends and quotes where they are needed', () => {
  expect(
    toCsv([
      ['Name', 'Notes'],
      ['Müller; α', 'said "hi",\ntwice'],
    ]),
  ).toBe('\uFEFFName,Notes\r\n"Müller; α","said ""hi"",\ntwice"\r\n');
});

test.each(['=SUM(A1)', '+1 555', '-2+3', '@cmd', "'=already", '＝1'])(
  '%s cannot run as a formula, and reads back the same',
  (text) => {
    const cell = toCsv([[text]]).slice(1, -2);
    expect(cell).toBe(`'${text}`);
    expect(withoutGuard(cell)).toBe(text);
  },
);

test.each(['-3', '-0.50', "'tis", '00123', '<b>'])('%s needs no guard', (text) => {
  expect(toCsv([[text]])).toBe(`\uFEFF${text}\r\n`);
  expect(withoutGuard(text)).toBe(text);
});
