import { useEffect, useState } from 'react';
import { Overlay } from '#shared-types/commands/overlay.ts';
import { isLive } from '#shared-types/commands/row-source.ts';
import type { Allocation } from '#shared-types/packing/allocation.ts';
import type { CalendarDate } from '#shared-types/values/calendar-date.ts';
import type { BlockId } from '../sync/storage/block.ts';
import { parseRow } from '../sync/storage/row-defaults.ts';
import { useLocalState, useTablet, type Tablet } from './tablet-context.ts';
import { useSharedIndex } from './use-shared-index.ts';

/** Few enough that sifting them never holds up a tap. */
const BLOCKS_AT_ONCE = 16;

/** Sifts the stored allocations a few blocks at a time and keeps only the recent, so the table is never in memory. */
class RecentPacking {
  readonly #blocks = new Map<number, { revision: number; recent: Allocation[] }>();
  #keptFor = '';
  #reading: Promise<unknown> = Promise.resolve();

  /** One read at a time, so that each goes only through the blocks that changed since the last. */
  read(tablet: Tablet, since: CalendarDate): Promise<Allocation[]> {
    const answer = this.#reading.then(() => this.#read(tablet, since));
    this.#reading = answer.catch(() => {});
    return answer;
  }

  async #read({ db, view }: Tablet, since: CalendarDate): Promise<Allocation[]> {
    const isRecent = (allocation: Allocation): boolean => allocation.packedOn >= since && isLive(allocation);
    const unsynced = await view.read((rows) =>
      Promise.resolve(new Map(rows instanceof Overlay ? rows.written('allocations') : [])),
    );
    const meta = await db.readMeta();
    const key = `${meta.generation} ${since}`;
    if (key !== this.#keptFor) this.#blocks.clear();
    this.#keptFor = key;

    const changed = (await db.confirmed.directory('allocations', meta)).filter(
      ({ number, revision }) => this.#blocks.get(number)?.revision !== revision,
    );
    for (let start = 0; start < changed.length; start += BLOCKS_AT_ONCE) {
      const some = changed.slice(start, start + BLOCKS_AT_ONCE);
      const blocks = await db.blocks.bulkGet(some.map(({ number }): BlockId => ['allocations', number]));
      for (const [index, { number, revision }] of some.entries()) {
        const rows = blocks[index]?.rows.map((json) => parseRow('allocations', json)) ?? [];
        this.#blocks.set(number, { revision, recent: rows.filter(isRecent) });
      }
    }
    const confirmed = [...this.#blocks.values()].flatMap(({ recent }) => recent);
    return [...confirmed.filter(({ id }) => !unsynced.has(id)), ...[...unsynced.values()].filter(isRecent)];
  }
}

/** What was packed on that day or later, unsent work too. Undefined until it has been read, or if no day is given. */
export function useRecentPacking(since: CalendarDate | undefined): Allocation[] | undefined {
  const tablet = useTablet();
  const index = useSharedIndex(RecentPacking);
  const { meta, outbox } = useLocalState();
  const [recent, setRecent] = useState<Allocation[]>();
  useEffect(() => {
    if (since !== undefined) index.read(tablet, since).then(setRecent, console.error);
  }, [index, tablet, since, meta.revision, outbox]);
  return since === undefined ? undefined : recent;
}
