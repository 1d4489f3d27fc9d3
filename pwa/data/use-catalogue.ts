import { useMemo } from 'react';
import { codeKeyOf } from '#shared-types/batches/batch-code.ts';
import type { Batch } from '#shared-types/batches/batch.ts';
import { linkKeyOf, resolveCode } from '#shared-types/batches/resolve-code.ts';
import { verdictOf, type Verdict } from '#shared-types/batches/verdict.ts';
import { availableOf, belongsTo } from '#shared-types/inventory/batch-stock.ts';
import { productName, type Peptide } from '#shared-types/peptides/peptide.ts';
import { isInForce } from '#shared-types/recalls/recall.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { useToday } from './use-settings.ts';
import { useTable } from './use-table.ts';

/** A batch with all that screens say about it. */
export interface BatchEntry {
  batch: Batch;
  peptide: Peptide;
  /** "BPC-157 10mg" */
  product: string;
  verdict: Verdict;
  available: number;
  isUnsynced: boolean;
}

export interface Catalogue {
  /** Newest first. */
  entries: BatchEntry[];
  byId: ReadonlyMap<string, BatchEntry>;
  /** The batches that typed or scanned text means. More than one share a code, and a person must choose. */
  resolve(scanned: string): Promise<BatchEntry[]>;
}

export function useCatalogue(): Catalogue | undefined {
  const [batches, peptides, recalls, items] = [
    useTable('batches'),
    useTable('peptides'),
    useTable('recalls'),
    useTable('inventoryItems'),
  ];
  const today = useToday();
  return useMemo(() => {
    if (!batches || !peptides || !recalls || !items) return undefined;
    const recalled = new Set(recalls.rows.filter(isInForce).map(({ batchId }) => batchId));
    const itemsByCode = groupBy(items.rows, ({ batchKey }) => batchKey);
    const entries: BatchEntry[] = [];
    for (const batch of batches.rows) {
      const peptide = peptides.get(batch.peptideId);
      // During a first sync a batch can arrive before its peptide.
      if (!peptide) continue;
      const ownItems = (itemsByCode.get(codeKeyOf(batch.batchCode)) ?? []).filter((item) =>
        belongsTo(item, batch),
      );
      entries.push({
        batch,
        peptide,
        product: productName(peptide),
        verdict: verdictOf(batch, recalled.has(batch.id), today),
        available: availableOf(batch, ownItems),
        isUnsynced: batches.isUnsynced(batch.id),
      });
    }
    entries.sort(newestFirst);
    return {
      entries,
      byId: new Map(entries.map((entry) => [entry.batch.id, entry])),
      resolve: (scanned) => resolveAmong(entries, scanned),
    };
  }, [batches, peptides, recalls, items, today]);
}

function newestFirst({ batch: a }: BatchEntry, { batch: b }: BatchEntry): number {
  return (a.createdAt === b.createdAt ? a.id < b.id : a.createdAt < b.createdAt) ? 1 : -1;
}

async function resolveAmong(entries: BatchEntry[], scanned: string): Promise<BatchEntry[]> {
  function where(matches: (batch: Batch) => boolean): Promise<BatchEntry[] | undefined> {
    const found = entries.filter(({ batch }) => matches(batch));
    return Promise.resolve(found.length > 0 ? found : undefined);
  }
  const found = await resolveCode(scanned, {
    byCode: (code) => where(({ batchCode }) => codeKeyOf(batchCode) === codeKeyOf(code)),
    byShortLink: (linkKey) => where(({ shortLink }) => shortLink !== '' && linkKeyOf(shortLink) === linkKey),
  });
  return found ?? [];
}
