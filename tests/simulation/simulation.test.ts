import { expect, test } from 'vitest';
import { COMMANDS } from '#shared-types/commands/registry.ts';
import { GENERATORS } from './generators.ts';
import { simulate, type Sabotage } from './simulate.ts';

const QUICK_SEEDS = [1, 2, 3, 4, 5, 6, 7, 8];

test('every registered command has a generator', () => {
  expect(Object.keys(GENERATORS).sort()).toEqual([...COMMANDS.keys()].sort());
});

test('no work is lost, and every kind of fault was met on the way', async () => {
  const met = new Set<string>();
  for (const seed of QUICK_SEEDS)
    for (const event of Object.keys((await simulate(seed)).tally)) met.add(event);
  const faults = [
    'lost request',
    'lost reply',
    'doubled request',
    'tab crash',
    'server crash',
    'storage fault',
    'ended session',
    'restore',
    'fork',
  ];
  expect([...met]).toEqual(expect.arrayContaining(faults));
  expect([...met].filter((event) => COMMANDS.has(event)).length).toBeGreaterThan(COMMANDS.size * 0.7);
}, 600_000);

test('a seed replays exactly', async () => {
  expect(await simulate(9)).toEqual(await simulate(9));
});

const BROKEN_RULES: [string, Sabotage, RegExp][] = [
  [
    'rule 12, by emptying the outbox on a push reply',
    async ({ db }, path, reply) => {
      const results: { id: string }[] = path.endsWith('/push') ? ((await reply.json()).results ?? []) : [];
      await db.outbox.filter(({ envelope }) => results.some(({ id }) => id === envelope.id)).delete();
      await db.updateMeta(({ revision }) => ({ revision: revision + 1 }));
    },
    /shows its own work|were lost/,
  ],
  [
    'rule 13, by applying the pages of a pull one by one',
    ({ db }) => db.updateMeta(() => ({ isReady: false })),
    /shows its own work|sum of movements/,
  ],
  [
    'rule 17, by keeping no journal',
    ({ db }) => db.journal.clear(),
    /shows its own work|were lost|left in an outbox/,
  ],
];

test.each(BROKEN_RULES)(
  'the simulation catches a client that breaks %s',
  async (_, sabotage, complaint) => {
    const everySeed = async () => {
      for (const seed of QUICK_SEEDS) await simulate(seed, sabotage);
    };
    await expect(everySeed()).rejects.toThrow(complaint);
  },
  600_000,
);
