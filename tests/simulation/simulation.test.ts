import { expect, test } from 'vitest';
import { COMMANDS } from '#shared-types/commands/registry.ts';
import { GENERATORS } from './generators.ts';
import { simulate } from './simulate.ts';

const QUICK_SEEDS = [1, 2, 3, 4, 5, 6, 7, 12];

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
    'crash',
    'server crash',
    'storageFault',
    'endSessions',
    'restore',
    'fork',
    'loseTablet',
    'signOut',
    'storeOrder',
    'restWrite',
    'import',
    'calm work',
    "packer's save",
    'changeRole',
    'switchPerson',
    'dropped order',
    "old order's number",
    'accepted work',
  ];
  expect([...met]).toEqual(expect.arrayContaining(faults));
  expect([...met].filter((event) => COMMANDS.has(event)).length).toBeGreaterThan(COMMANDS.size * 0.7);
}, 600_000);

test('a seed replays exactly', async () => {
  expect(await simulate(9)).toEqual(await simulate(9));
});
