import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { COMMANDS } from '#shared-types/commands/registry.ts';
import { newId } from '#shared-types/values/random.ts';
import { checkBooks } from '#tests/simulation/checks.ts';
import { Dice, NothingToPick } from '#tests/simulation/dice.ts';
import { benchAt } from '#tests/simulation/bench.ts';
import { GENERATORS } from '#tests/simulation/generators.ts';
import { startShop } from '#tests/support/shop.ts';
import { oddValue, withOnePartReplaced } from './values.ts';
import { SCHEMA_VERSION } from '#shared-types/sync/protocol.ts';

test('a pushed command with any one part malformed gets an answer by a rule, and the books still add up', async () => {
  const dice = new Dice(1);
  const restoreRandomness = dice.replaceSystemRandomness();
  onTestFinished(() => void restoreRandomness());
  const {
    server,
    api,
    tablets: [tablet],
  } = await startShop({ tablets: 1 });

  const sound = [];
  for (const [name, [, generate]] of [1, 2, 3, 4].flatMap(() => Object.entries(GENERATORS))) {
    try {
      const input = await generate(benchAt(tablet, dice));
      // Every other one is only kept, so that some sound commands are still new to the server.
      if (dice.chance(50))
        sound.push({ name, at: server.time.now.toISOString(), input, stamps: { status: 1 } });
      else await tablet.run(COMMANDS.get(name)!, input, { force: true });
      await tablet.syncFully();
    } catch (error) {
      if (!(error instanceof NothingToPick || error instanceof Refusal)) throw error;
    }
  }

  // Its record is unknown, so it waits.
  sound.push({
    name: 'batches.edit',
    at: server.time.now.toISOString(),
    input: { id: newId(), changes: {}, base: { note: '' } },
    stamps: {},
  });
  const outcomes = new Set<string>();
  const malformed = fc
    .tuple(fc.constantFrom(...sound), fc.nat(), oddValue)
    .map((parts) => withOnePartReplaced(...parts));
  await fc.assert(
    fc.asyncProperty(fc.array(malformed, { minLength: 50, maxLength: 50 }), async (batch) => {
      const commands = batch.map((command) =>
        Object.assign({}, typeof command === 'object' ? command : {}, { id: newId() }),
      );
      const reply = await api.post('/api/sync/push', { schema: SCHEMA_VERSION, cursor: null, commands });
      expect(reply.body.results).toHaveLength(commands.length);
      for (const { outcome } of reply.body.results) outcomes.add(outcome);
      expect(server.logLines).toEqual([]);
    }),
    { seed: 1, numRuns: 40, endOnFailure: true },
  );

  expect([...outcomes].sort()).toEqual(['applied', 'refused', 'wait']);
  await checkBooks(server);
  expect(await tablet.syncFully()).toBe('online');
});
