import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '#db/connect.ts';
import { migrate } from '#db/migrate.ts';
import { readMatcher } from '#shared-types/product-matching/line-contents.ts';
import { linkIdOf } from '#shared-types/product-matching/product-link.ts';
import { databaseSource } from '#sync-server/data/rows.ts';
import { newLocation } from '#tests/support/database.ts';

test('what a person confirmed in release 1.0 still holds, with the count that its title gives', async () => {
  const location = await newLocation();
  const old = await openDatabase(location, { keepSchema: true });
  await old.knex.transaction((trx) => migrate(trx, 3));
  const createdAt = new Date();
  await old
    .knex('peptides')
    .insert({ id: 'bpc', version: 1, createdAt, name: 'BPC-157', dose: 10, doseUnit: 'mg', prefix: 'BPC' });
  await old.knex('productLinks').insert(
    Object.entries({ 'sku:repair|': 'bpc', 'name:gift card|': null }).map(
      ([productKey, peptideId], index) => ({
        id: linkIdOf(productKey),
        version: 2 + index,
        createdAt,
        productKey,
        peptideId,
      }),
    ),
  );
  await old.close();

  const database = await openDatabase(location);
  onTestFinished(() => database.close().then(location.remove));
  const lines = [
    { name: 'Repair, 3 vials', sku: 'REPAIR' },
    { name: 'Gift Card', sku: '' },
  ].map((line) => ({ ...line, id: 1, productId: 9, attributes: [], quantity: 1 }));
  const match = await readMatcher(databaseSource(database.knex), lines);
  expect(lines.flatMap(match)).toMatchObject([
    { match: { certainty: 'certain', peptides: [{ id: 'bpc' }] }, vialsEach: 3 },
    { match: { certainty: 'untracked' } },
  ]);
});
