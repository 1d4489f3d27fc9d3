import { randomText } from '#shared-types/values/random.ts';

/** Seeded randomness (sfc32), so that a seed replays exactly. */
export class Dice {
  private state: Uint32Array;

  constructor(seed: number) {
    this.state = Uint32Array.of(0x9e3779b9, 0x243f6a88, seed, 1);
    for (let warmUp = 0; warmUp < 20; warmUp++) this.next();
  }

  private next() {
    const [a = 0, b = 0, c = 0, count = 0] = this.state;
    const result = (a + b + count) >>> 0;
    this.state.set([b ^ (b >>> 9), c + (c << 3), ((c << 21) | (c >>> 11)) + result, count + 1]);
    return result;
  }

  /** From `min` to `max`, both included. */
  between(min: number, max: number) {
    return min + (this.next() % (max - min + 1));
  }

  chance(percent: number) {
    return this.between(1, 100) <= percent;
  }

  pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new NothingToPick();
    return items[this.between(0, items.length - 1)]!;
  }

  weighted<Name extends string>(weights: Record<Name, number>): Name {
    return this.pick(
      Object.entries<number>(weights).flatMap(([name, weight]) => Array<Name>(weight).fill(name as Name)),
    );
  }

  /** Makes every id, code and token follow from the seed. Returns what undoes that. */
  replaceSystemRandomness() {
    // One byte at a time, so that the product keeps none for later. First it must use up the real ones that it has.
    let isPoolEmpty = false;
    const getRandomValues = () => {
      const byte = isPoolEmpty ? this.between(0, 255) : 0;
      isPoolEmpty = true;
      return Uint8Array.of(byte);
    };
    Object.defineProperty(crypto, 'getRandomValues', { value: getRandomValues, configurable: true });
    const hasDrawn = () => isPoolEmpty;
    while (!hasDrawn()) randomText('ab', 1);
    return () => Reflect.deleteProperty(crypto, 'getRandomValues');
  }
}

export class NothingToPick extends Error {}
