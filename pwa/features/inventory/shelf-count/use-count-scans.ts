import { useRef, useState } from 'react';
import { codeKeyOf } from '#shared-types/batches/batch-code.ts';
import { useCatalogue } from '../../../data/use-catalogue.ts';
import { useIsOwner } from '../../../data/use-person.ts';
import { unknownCode, useScans, type ReadScan } from '../../../domain-ui/use-scans.ts';
import { scans } from '../../../scanner/scans.ts';
import type { StockEntry } from '../use-stock-entries.ts';
import { nameOf, vialsIn } from './counted-item.ts';
import type { CountDraft } from './use-count-draft.ts';

export interface LastScan {
  key: number;
  itemId: string;
}

/** Each scan counts one more vial of its item. Returns the latest. */
export function useCountScans(entries: StockEntry[] | undefined, draft: CountDraft): LastScan | undefined {
  const catalogue = useCatalogue();
  const isOwner = useIsOwner();
  const [last, setLast] = useState<LastScan>();
  const lastItemId = useRef<string>(undefined);

  function countOne({ item }: StockEntry): void {
    draft.carryOn(item, (typed) => String((vialsIn(typed) ?? 0) + 1));
    lastItemId.current = item.id;
    // A number that is typed next must not land in the row of another item.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    setLast((before) => ({ key: (before?.key ?? 0) + 1, itemId: item.id }));
    scans.confirm();
  }

  function onScan(scan: ReadScan): void {
    const keys = [codeKeyOf(scan.text), ...scan.entries.map(({ codeKey }) => codeKey)];
    const matches = (entries ?? []).filter(
      ({ item }) => item.batchKey !== '' && keys.includes(item.batchKey),
    );
    const [match, another] = matches;
    const [batchEntry] = scan.entries;
    if (!match && !batchEntry) return scans.stop(unknownCode(scan));
    if (!match) {
      const reasons = [
        `Batch ${batchEntry?.batch.batchCode} has no inventory item. ${isOwner ? 'Add one under Inventory' : 'Ask an owner to add one'}.`,
      ];
      return scans.stop({ kind: 'stop', title: 'Not counted', reasons, dismissal: 'OK' });
    }
    // One answer serves for a run of the same vials.
    const meant = another ? matches.find(({ item }) => item.id === lastItemId.current) : match;
    if (meant) return countOne(meant);
    scans.stop({
      kind: 'question',
      title: 'Which shelf is this vial on?',
      reasons: ['Several inventory items have this code.'],
      choices: matches.map((each) => ({
        label: `${nameOf(each)}, ${each.item.location || 'no location'}, ${each.item.stockLevel} on record`,
        run: () => countOne(each),
      })),
    });
  }

  useScans({ catalogue: entries && catalogue, onScan });
  return last;
}
