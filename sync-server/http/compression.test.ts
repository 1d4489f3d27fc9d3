import { expect, test } from 'vitest';
import { startShop } from '#tests/support/shop.ts';

test('a page and a large JSON reply read the same in whichever encoding the caller accepts', async () => {
  const { api, server } = await startShop();
  const { batchCode } = await server.given.batch();

  for (const [path, type] of [
    [`/v/${batchCode}`, 'text/html; charset=utf-8'],
    ['/api/openapi.json', 'application/json; charset=utf-8'],
  ] as const) {
    const plain = await api.get(path, { 'Accept-Encoding': 'identity' });
    expect(plain.headers.get('Content-Encoding')).toBeNull();
    for (const [accepted, used] of [
      ['gzip, deflate, br', 'br'],
      ['gzip, br;q=0', 'gzip'],
    ] as const) {
      const { headers, text } = await api.get(path, { 'Accept-Encoding': accepted });
      expect(Object.fromEntries(headers)).toMatchObject({
        'content-encoding': used,
        'content-type': type,
        vary: 'Accept-Encoding',
      });
      expect(text).toBe(plain.text);
    }
  }
});
