import { setImmediate as nextTurn } from 'node:timers/promises';

/** A long list in pieces, between which the server answers other requests. */
export async function* inChunks<Item>(items: Item[], size = 2000): AsyncGenerator<Item[]> {
  for (let start = 0; start < items.length; start += size) {
    yield items.slice(start, start + size);
    await nextTurn();
  }
}
