/** Seeded, so that every demo tells the same story. */
export class SeededRandom {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  /** From 0 up to 1, by the Park-Miller generator. */
  fraction(): number {
    this.#state = (this.#state * 48_271) % 2_147_483_647;
    return this.#state / 2_147_483_647;
  }

  between(min: number, max: number): number {
    return min + Math.floor(this.fraction() * (max - min + 1));
  }

  /** A `bias` above 1 favours the first items. */
  pick<Item>(items: readonly Item[], bias = 1): Item {
    return items[Math.floor(this.fraction() ** bias * items.length)] as Item;
  }
}
