import { expect, test } from 'vitest';
import { newToken } from '../values/random.ts';
import { slipTokenIn, slipUrl } from './slip-url.ts';

const token = newToken();

test('a slip address is upper case, unless the public URL has a path, whose case matters', () => {
  expect(slipUrl('https://shop.example', token)).toBe(`HTTPS://SHOP.EXAMPLE/O/${token}`);
  expect(slipUrl('https://shop.example/coa', token)).toBe(`https://shop.example/coa/o/${token}`);
});

test('its token is read back in any case, and only when whole', () => {
  const address = slipUrl('https://shop.example', token);
  expect(slipTokenIn(`${address.toLowerCase()}/?utm=x`)).toBe(token);
  expect([address.slice(0, -1), `${address}A`, token].map(slipTokenIn)).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
