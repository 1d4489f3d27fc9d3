import { expect, test } from 'vitest';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { createPeptide, deletePeptide, editPeptide } from '#shared-types/peptides/commands.ts';
import { newId } from '#shared-types/values/random.ts';
import { aBatch, aPeptide, TODAY } from '#tests/support/inputs.ts';
import { startShop } from '#tests/support/shop.ts';
import { NO_SIGNAL, WORKING, type Network, type TestTablet } from '#tests/support/test-tablet.ts';
import { PASSWORD } from '#tests/support/api-client.ts';

/** Straight into the outbox, as an older or faultier release might have put them. */
function queue(tablet: TestTablet, inputs: object[], name = createPeptide.name) {
  return tablet.db.outbox.bulkAdd(
    inputs.map((input) => ({ envelope: { id: newId(), name, at: `${TODAY}T09:00:00.000Z`, input } })),
  );
}

const peptides = (count: number, fields = {}) => Array.from({ length: count }, () => aPeptide(fields));

test('rule 1: a tablet whose clock is a year off stores the same result', async () => {
  const {
    server,
    tablets: [early, late],
    syncAll,
  } = await startShop({ tablets: 2 });
  const peptide = aPeptide();
  await server.run(createPeptide, peptide);
  await syncAll();
  early.hardware.now = () => new Date('2027-06-15T12:00:00Z');
  late.hardware.now = () => new Date('2025-06-15T12:00:00Z');

  await early.run(editPeptide, { id: peptide.id, changes: { name: 'First' }, base: { name: peptide.name } });
  await syncAll();
  await late.run(editPeptide, { id: peptide.id, changes: { name: 'Second' }, base: { name: 'First' } });
  await syncAll();

  expect(await server.rows('peptides')).toMatchObject([{ name: 'Second' }]);
  expect(await server.rows('attentionItems')).toEqual([]);
  expect(await early.db.log.count()).toBe(3);
});

test('rule 2: a save is one entry in the outbox, and a refused one is none', async () => {
  const {
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  await expect(tablet.run(createPeptide, aPeptide({ dose: 0 }))).rejects.toThrow(Refusal);
  await tablet.run(createPeptide, aPeptide());
  expect(await tablet.db.outbox.count()).toBe(1);
});

test('rule 2: when storage fails, the save says so and nothing shows', async () => {
  const {
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  tablet.db.outbox.hook('creating', () => {
    throw new DOMException('No room', 'QuotaExceededError');
  });
  await expect(tablet.run(createPeptide, aPeptide())).rejects.toThrow(
    "Nothing was saved: this device's storage is full",
  );
  expect(await tablet.rows('peptides')).toEqual([]);
});

test('rule 3: unsent work shows over the confirmed rows and is never written into them', async () => {
  const {
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  await tablet.run(createPeptide, aPeptide());
  expect(await tablet.openTab().rows('peptides')).toHaveLength(1);
  expect(await tablet.db.confirmed.rows('peptides')).toEqual([]);
});

test('rule 13: a command that is sent twice has one receipt, which names the device and what changed', async () => {
  const {
    server,
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  const peptide = aPeptide();
  await server.run(createPeptide, peptide);
  await tablet.rename('Bench 1');
  await tablet.syncFully();
  const { envelope } = await tablet.run(editPeptide, {
    id: peptide.id,
    changes: { dose: 5 },
    base: { dose: 10 },
  });
  tablet.hardware.network = async (path, init, forward) => (await forward(path, init), forward(path, init));
  await tablet.syncFully();

  expect(await server.services.db('receipts').where({ name: editPeptide.name })).toMatchObject([
    {
      id: envelope.id,
      authorName: 'Bench 1',
      madeAt: envelope.at,
      changes: [{ table: 'peptides', from: { dose: 10 }, to: { dose: 5 } }],
    },
  ]);
  expect(await server.rows('attentionItems')).toEqual([]);
});

test.each([
  ['is invalid', { dose: -1 }, 'Dose must be a number from'],
  ['holds a NUL', { name: 'BPC\u0000157' }, 'Name holds a character that cannot be stored'],
  ['holds half a surrogate pair', { name: 'BPC\ud800' }, 'Name holds a character that cannot be stored'],
])(
  'rule 13: when the first of 500 commands %s, 499 land and it is under the bell with its input',
  async (_, fault, reason) => {
    const {
      server,
      tablets: [tablet],
    } = await startShop({ tablets: 1 });
    const bad = aPeptide(fault);
    await queue(tablet, [bad, ...peptides(499)]);
    await tablet.syncFully();

    expect(await server.rows('peptides')).toHaveLength(499);
    const [item, ...others] = await tablet.rows('attentionItems');
    expect(others).toEqual([]);
    expect(item?.message).toContain(reason);
    expect(JSON.parse(item!.refusedCommand!).input).toEqual(bad);
    expect(await tablet.db.outbox.count()).toBe(0);
  },
);

test('rule 13: a command that the database itself turns down blocks no other', async () => {
  const {
    server,
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  await server.services.db.raw(`alter table peptides add constraint unforeseen check (name <> 'Unforeseen')`);
  await queue(tablet, [aPeptide(), aPeptide({ name: 'Unforeseen' }), aPeptide()]);
  await tablet.syncFully();
  await server.services.db.raw('alter table peptides drop constraint unforeseen');

  expect(await server.rows('peptides')).toHaveLength(2);
  expect(await tablet.rows('attentionItems')).toMatchObject([{ kind: 'refused' }]);
});

test('rule 13: a delete that is refused at sync goes under the bell, and the record stays', async () => {
  const {
    server,
    tablets: [a, b],
    syncAll,
  } = await startShop({ tablets: 2 });
  const peptide = aPeptide();
  await server.run(createPeptide, peptide);
  await syncAll();
  await a.run(createBatch, aBatch(peptide));
  await b.run(deletePeptide, { id: peptide.id });
  await syncAll();

  expect(await b.rows('peptides')).toHaveLength(1);
  expect(await a.rows('attentionItems')).toMatchObject([
    { kind: 'refused', message: expect.stringContaining('it has 1 batch') },
  ]);
});

const answers =
  (status: number, body: string): Network =>
  async () =>
    new Response(body, { status });

test.each<[string, Network, string]>([
  ['no signal', NO_SIGNAL, 'offline'],
  ['a captive portal', answers(200, '<html>Accept our terms</html>'), 'offline'],
  ["a portal's own JSON", answers(200, '{"results":[]}'), 'offline'],
  ["a proxy's 502", answers(502, 'Bad Gateway'), 'offline'],
  ["a proxy's 413", answers(413, 'Too large'), 'failing'],
  ['a 500', answers(500, '{"code":"server_error","message":"The server failed"}'), 'failing'],
  ['a 401', answers(401, '{"code":"signed_out","message":"Sign in first"}'), 'signed-out'],
  [
    'a lost reply',
    async (path, init, forward) => (await forward(path, init), NO_SIGNAL(path, init, forward)),
    'offline',
  ],
])('rule 14: %s leaves the outbox and the cursor as they were', async (_, network, connection) => {
  const {
    server,
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  await tablet.run(createPeptide, aPeptide());
  const stored = async () => [await tablet.db.outbox.toArray(), (await tablet.db.readMeta()).cursor];
  const before = await stored();

  tablet.hardware.network = network;
  expect(await tablet.syncFully()).toBe(connection);
  expect(await stored()).toEqual(before);

  tablet.hardware.network = WORKING;
  await tablet.syncFully();
  expect(await server.rows('peptides')).toHaveLength(1);
  expect(await tablet.db.outbox.count()).toBe(0);
});

test('rule 14: with the session gone and 50 changes waiting, all land after signing in', async () => {
  const {
    server,
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  await queue(tablet, peptides(50));
  await server.services.db('sessions').delete();
  expect(await tablet.syncFully()).toBe('signed-out');
  expect(await tablet.rows('peptides')).toHaveLength(50);

  await tablet.signIn(PASSWORD);
  await tablet.syncFully();
  expect(await server.rows('peptides')).toHaveLength(50);
});

test('rule 14: 5,000 commands, well over 1 MB, all land, even behind a proxy that allows 64 kB', async () => {
  const {
    server,
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  await queue(tablet, peptides(5000, { name: 'α'.repeat(150) }));
  tablet.hardware.network = (path, init, forward) =>
    Buffer.byteLength(init.body as string) > 64_000
      ? answers(413, 'Too large')(path, init, forward)
      : forward(path, init);
  await tablet.syncFully();

  expect(await server.rows('peptides')).toHaveLength(5000);
  expect(await tablet.db.outbox.count()).toBe(0);
});

test('rule 25: a command with an unknown parent waits, holds back its own record alone, and lands after the parent', async () => {
  const {
    server,
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  const parent = aPeptide();
  const batch = aBatch(parent);
  await queue(tablet, [batch], createBatch.name);
  await queue(tablet, [{ id: batch.id, changes: { quantity: 7 }, base: { quantity: 100 } }], 'batches.edit');
  await tablet.run(createPeptide, aPeptide());
  await tablet.syncFully();
  expect(await server.rows('peptides')).toHaveLength(1);
  expect(await tablet.db.outbox.count()).toBe(2);

  await server.run(createPeptide, parent);
  await tablet.syncFully();
  expect(await server.rows('batches')).toMatchObject([{ quantity: 7 }]);
  expect((await tablet.db.readMeta()).waits).toEqual({});
});

test('rule 25: a command that a person stops waiting for is kept under the bell', async () => {
  const {
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  await queue(tablet, [aBatch(aPeptide())], createBatch.name);
  await tablet.syncFully();
  await tablet.giveUpWaiting(Object.keys((await tablet.db.readMeta()).waits)[0]!);
  await tablet.syncFully();

  expect(await tablet.db.outbox.count()).toBe(0);
  expect(await tablet.rows('attentionItems')).toMatchObject([
    { kind: 'refused', refusedCommand: expect.stringContaining('Northfield') },
  ]);
});

test('rule 13: a command that the server does not know is kept under the bell', async () => {
  const {
    tablets: [tablet],
  } = await startShop({ tablets: 1 });
  await queue(tablet, [{ id: newId() }], 'peptides.polish');
  expect(await tablet.syncFully()).toBe('online');
  expect(await tablet.rows('attentionItems')).toMatchObject([
    { refusedCommand: expect.stringContaining('peptides.polish') },
  ]);
});
