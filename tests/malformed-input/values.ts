import fc from 'fast-check';

const ODD_TEXT = [
  '',
  ' ',
  '\0',
  'a\0b',
  '\ud800',
  '\r\nX-Injected: 1',
  "'; drop table batches; --",
  '<script>alert(1)</script>',
  '=SUM(A1)',
  '%',
  '%00',
  '?',
  ':id',
  '../../package.json',
  '__proto__',
  'constructor',
  '2026-02-30',
  '0000-00-00',
  '9999-12-31T23:59:59.999Z',
  '-1',
  '1e400',
  '2147483648',
  '99999999999999999999999',
  'NaN',
  'null',
  'ß'.repeat(64),
  '💊'.repeat(300),
  'x'.repeat(3000),
];

export const oddText = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...ODD_TEXT) },
  fc.string({ unit: 'binary' }),
);

export const oddValue: fc.Arbitrary<unknown> = fc.oneof(
  { weight: 4, arbitrary: oddText },
  {
    weight: 3,
    arbitrary: fc.constantFrom(null, undefined, true, -1, 0, 0.5, 2 ** 31, 2 ** 53 - 1, 1e308, [], {}, [[]], {
      toString: 1,
    }),
  },
  fc.jsonValue({ maxDepth: 2 }),
);

/** A copy of `value` with one part, at any depth, replaced. `choice` picks the part. */
export function withOnePartReplaced(value: unknown, choice: number, replacement: unknown): unknown {
  const copy = { root: structuredClone(value) };
  const partsOf = (parent: object): [object, string][] =>
    Object.entries(parent).flatMap(([key, child]) => [
      [parent, key],
      ...(child && typeof child === 'object' ? partsOf(child) : []),
    ]);
  const parts = partsOf(copy);
  const [parent, key] = parts[choice % parts.length]!;
  Reflect.set(parent, key, replacement);
  return copy.root;
}
