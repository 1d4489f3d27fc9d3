import { StorageFailed } from '#pwa/sync/storage/storage-failure.ts';
import type { PickedFile } from '#pwa/sync/tablet.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { COMMANDS } from '#shared-types/commands/registry.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';
import { benchAt } from './bench.ts';
import { NothingToPick, type Dice } from './dice.ts';
import { GENERATORS } from './generators.ts';

/** Runs one command, chosen by the dice unless named. Undefined if it could not be saved. */
export async function saveSomething(
  tablet: TestTablet,
  dice: Dice,
  name = dice.weighted(
    Object.fromEntries(
      Object.entries(GENERATORS)
        .filter(([each]) => tablet.role === 'owner' || COMMANDS.get(each)!.allowsPacker)
        .map(([each, [weight]]) => [each, weight]),
    ),
  ),
) {
  const files: PickedFile[] = [];
  try {
    const input = await GENERATORS[name]![1](benchAt(tablet, dice, files));
    return await tablet.run(COMMANDS.get(name)!, input, { force: true, files });
  } catch (error) {
    if (error instanceof NothingToPick || error instanceof Refusal || error instanceof StorageFailed)
      return undefined;
    throw error;
  }
}
