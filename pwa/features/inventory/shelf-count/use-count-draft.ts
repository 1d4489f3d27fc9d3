import { useEffect, useState } from 'react';
import { z } from 'zod';
import { isSame } from '#shared-types/commands/edit.ts';
import { countOf, stockCount } from '#shared-types/inventory/count-stock.ts';
import type { InventoryItem } from '#shared-types/inventory/inventory-item.ts';
import { Signal, useSignal } from '../../../data/tablet-context.ts';
import { savedChoice } from '../../../ui/saved-choice.ts';

/** What was typed for an item, and its record at that moment. A later sale is then no part of the difference. */
const tally = stockCount.pick({ seenLevel: true, seenCountId: true }).extend({ typed: z.string() });
export type Tally = z.infer<typeof tally>;

/** By item id. An item that is not here has not been counted. */
type Tallies = Record<string, Tally>;

const savedTallies = savedChoice('shelf-count', z.record(z.string(), tally));

export interface CountDraft {
  tallies: Tallies;
  /** False if this device would not store it, so that it would not outlive the page. */
  isKept: boolean;
  /** A number that is typed is a count as of now. Empty text uncounts the item. */
  type(item: InventoryItem, typed: string): void;
  /** Carries a count on. Goes by the latest text, which in a run of scans may not have been drawn yet. */
  carryOn(item: InventoryItem, next: (typed: string) => string): void;
  forget(itemIds: string[]): void;
}

/** The count in progress, which this device keeps until it is saved or discarded. */
export function useCountDraft(): CountDraft {
  const [draft] = useState(() => new Signal({ tallies: savedTallies.read() ?? {}, isKept: true }));
  // A scanner's keys pass through the field that has the focus. When its text is put back, so is its moment.
  const [former] = useState(() => new Map<string, Tally>());
  // Another tab may be counting too.
  useEffect(() => {
    function follow(): void {
      if (draft.value.isKept) draft.set({ tallies: savedTallies.read() ?? {}, isKept: true });
    }
    addEventListener('storage', follow);
    return () => removeEventListener('storage', follow);
  }, [draft]);

  function store(tallies: Tallies): void {
    savedTallies.save(tallies);
    draft.set({ tallies, isKept: isSame(savedTallies.read(), tallies) });
  }
  function keep(
    { id }: InventoryItem,
    { seenLevel, seenCountId }: Omit<Tally, 'typed'>,
    typed: string,
  ): void {
    store({ ...draft.value.tallies, [id]: { typed, seenLevel, seenCountId } });
  }
  function forget(itemIds: string[]): void {
    former.clear();
    store(Object.fromEntries(Object.entries(draft.value.tallies).filter(([id]) => !itemIds.includes(id))));
  }

  return {
    ...useSignal(draft),
    forget,
    type(item, typed) {
      const held = draft.value.tallies[item.id];
      if (typed.trim() === '') return forget([item.id]);
      if (held) former.set(`${item.id} ${held.typed}`, held);
      keep(item, former.get(`${item.id} ${typed}`) ?? countOf(item, 0), typed);
    },
    carryOn(item, next) {
      const held = draft.value.tallies[item.id];
      keep(item, held ?? countOf(item, 0), next(held?.typed ?? ''));
    },
  };
}
