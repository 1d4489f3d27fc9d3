import fc from 'fast-check';
import { expect, test } from 'vitest';
import { batchCodeField, codeKeyOf } from './batch-code.ts';
import { linkKeyOf, resolveCode } from './resolve-code.ts';
import { labelUrl, verifyUrl } from './verify-url.ts';

const SEEDED = { seed: 20260615, numRuns: 1000 };

function resolveAmong(codes: string[], scanned: string, links: Record<string, string> = {}) {
  return resolveCode(scanned, {
    byCode: (asked) => Promise.resolve(codes.find((code) => codeKeyOf(code) === codeKeyOf(asked))),
    byShortLink: (key) =>
      Promise.resolve(Object.entries(links).find(([link]) => linkKeyOf(link) === key)?.[1]),
  });
}

test.each([
  ' bpc010k7m2\r\n',
  'https://old.example/verify/BPC010K7M2/?utm=x',
  'HTTPS://SHOP.EXAMPLE/V/BPC010K7M2',
  'shop.example/verify-batch?code=bpc010k7m2',
  'http://QR.example/aB3/',
  '(01)09506000134352(17)270301(10)BPC010K7M2',
  ']d201095060001343521727030110BPC010K7M2\x1d2112',
  'https://id.example/01/09506000134352/10/BPC010K7M2?17=270301',
  ']Q1HTTPS://SHOP.EXAMPLE/V/BPC010K7M2',
  ']C0BPC010K7M2',
  ']Q1https://qr.example/aB3',
  ']C110BPC010K7M2',
  '0109506000134352310300001010BPC010K7M2',
  '\x1d01095060001343522112\x1d414950600013435210BPC010K7M2',
  '010950600013435210BPC010K7M2<GS>17270301',
  '(01) 09506000134352 (10) BPC010K7M2 (17) 270301',
  'https://id.example/01/09506000134352?17=270301&10=BPC010K7M2',
  ']Q1https://id.example/p/01/09506000134352/22/10/10/BPC010K7M2/21/7',
])('%j is batch BPC010K7M2', async (scanned) => {
  expect(await resolveAmong(['BPC010K7M2'], scanned, { 'https://qr.example/aB3': 'BPC010K7M2' })).toBe(
    'BPC010K7M2',
  );
});

test.each([
  '',
  'BPC010K7M',
  '10BPC010K7M2',
  ']C010BPC010K7M2',
  '01095060001343522110BPC010K7M2',
  'https://id.example/?10=BPC010K7M2',
  'https://qr.example/ab3',
  'https://shop.example/BPC010K7M2',
])('%j is no batch', async (scanned) => {
  expect(
    await resolveAmong(['BPC010K7M2'], scanned, { 'https://qr.example/aB3': 'BPC010K7M2' }),
  ).toBeUndefined();
});

test('an exact code wins over a GS1 reading of it', async () => {
  expect(await resolveAmong(['D9T', '10D9T'], '10D9T')).toBe('10D9T');
});

const fragments = [
  '/',
  '#',
  '?',
  '%',
  '%2F',
  '.',
  '..',
  ' ',
  '\\',
  '&',
  '+',
  'v',
  '/v/',
  'A',
  '7',
  'é',
  'ß',
  '10',
];
const piecesOf = (...more: string[]) =>
  fc.string({
    unit: fc.oneof(fc.constantFrom(...fragments, ...more), fc.string({ unit: 'binary', maxLength: 2 })),
  });
const anyCode = piecesOf()
  .map((text) => batchCodeField.safeParse(text).data)
  .filter((code) => code !== undefined);

test('every code that a batch can have is found again from its label and its address', async () => {
  await fc.assert(
    fc.asyncProperty(
      anyCode,
      fc.constantFrom('https://shop.example', 'https://shop.example/coa'),
      async (code, site) => {
        for (const scanned of [code, labelUrl(site, code), `${verifyUrl(site, code)}/?utm=x`])
          expect(await resolveAmong([code], scanned)).toBe(code);
      },
    ),
    SEEDED,
  );
});

test('malformed text never throws, and never finds a batch whose code it does not hold', async () => {
  const malformed = piecesOf(
    'https://',
    'x.example',
    '/verify/',
    '(10)',
    ']C1',
    '\x1d',
    '\0',
    '\ud800',
    '%E0%A4',
    'K7M2',
  );
  await fc.assert(
    fc.asyncProperty(malformed, async (scanned) => {
      const found = await resolveAmong(['K7M2'], scanned);
      expect(found === undefined || scanned.toUpperCase().includes('K7M2')).toBe(true);
    }),
    SEEDED,
  );
});
