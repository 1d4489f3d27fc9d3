import { codeKeyOf } from '#shared-types/batches/batch-code.ts';
import type { Batch } from '#shared-types/batches/batch.ts';
import { linkKeyOf, resolveCode } from '#shared-types/batches/resolve-code.ts';
import { verdictOf, type Verdict } from '#shared-types/batches/verdict.ts';
import { isLive } from '#shared-types/commands/row-source.ts';
import { availableOf, belongsTo } from '#shared-types/inventory/batch-stock.ts';
import { productName, type Peptide } from '#shared-types/peptides/peptide.ts';
import { isInForce } from '#shared-types/recalls/recall.ts';
import type { CalendarDate } from '#shared-types/values/calendar-date.ts';
import { RowGroups, type TableView } from './row-groups.ts';

/** A batch with all that screens say about it. It is a new object only when some of that may have changed. */
export interface BatchEntry {
  batch: Batch;
  codeKey: string;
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
  /** The batches whose vials may carry this code: first those that have it, then those still to be relabelled. */
  carrying(code: string): BatchEntry[];
  /** The batches that typed or scanned text means. If there are several, a person must choose. */
  resolve(scanned: string): Promise<BatchEntry[]>;
}

export interface CatalogueSources {
  batches: TableView<'batches'>;
  peptides: TableView<'peptides'>;
  recalls: TableView<'recalls'>;
  items: TableView<'inventoryItems'>;
  claims: TableView<'codeClaims'>;
  today: CalendarDate;
}

/** Keeps the catalogue current. Packing changes one batch and its stock, and then only that entry is made again. */
export class CatalogueKeeper {
  readonly #items = new RowGroups<'inventoryItems'>(({ batchKey }) => batchKey);
  #last: { sources: CatalogueSources; catalogue: Catalogue } | undefined;

  catalogueOf(sources: CatalogueSources): Catalogue {
    const last = this.#last;
    const isSame = (...names: (keyof CatalogueSources)[]): boolean =>
      names.every((name) => sources[name] === last?.sources[name]);
    if (last && isSame('batches', 'peptides', 'recalls', 'items', 'claims', 'today')) return last.catalogue;

    const restocked = this.#items.follow(sources.items);
    const changed = sources.batches.changedSince(last?.sources.batches.mark);
    let entries: BatchEntry[];
    if (last && restocked && changed && isSame('peptides', 'recalls', 'today')) {
      const stale = new Set(changed);
      entries = [];
      for (const entry of last.catalogue.entries) {
        if (restocked.has(entry.codeKey)) stale.add(entry.batch.id);
        else if (!changed.has(entry.batch.id)) entries.push(entry);
      }
      const batches = [...stale].flatMap((id) => sources.batches.get(id) ?? []).filter(isLive);
      entries = entries.concat(this.#entriesOf(batches, sources));
    } else entries = this.#entriesOf(sources.batches.rows, sources);

    this.#last = { sources, catalogue: catalogueWith(entries.sort(newestFirst), sources.claims) };
    return this.#last.catalogue;
  }

  #entriesOf(some: readonly Batch[], { batches, peptides, recalls, today }: CatalogueSources): BatchEntry[] {
    const recalled = new Set(recalls.rows.filter(isInForce).map(({ batchId }) => batchId));
    return some.flatMap((batch) => {
      const peptide = peptides.get(batch.peptideId);
      // During a first sync a batch can arrive before its peptide.
      if (!peptide) return [];
      const codeKey = codeKeyOf(batch.batchCode);
      return {
        batch,
        codeKey,
        peptide,
        product: productName(peptide),
        verdict: verdictOf(batch, recalled.has(batch.id), today),
        available: availableOf(
          batch,
          this.#items.get(codeKey).filter((item) => belongsTo(item, batch)),
        ),
        isUnsynced: batches.isUnsynced(batch.id),
      };
    });
  }
}

function newestFirst({ batch: a }: BatchEntry, { batch: b }: BatchEntry): number {
  return (a.createdAt === b.createdAt ? a.id < b.id : a.createdAt < b.createdAt) ? 1 : -1;
}

function catalogueWith(entries: BatchEntry[], claims: TableView<'codeClaims'>): Catalogue {
  const byId = new Map<string, BatchEntry>();
  for (const entry of entries) byId.set(entry.batch.id, entry);

  function carrying(code: string): BatchEntry[] {
    const key = codeKeyOf(code);
    const claimants = claims.rows.flatMap(
      ({ codeKey, batchId }) => (codeKey === key && byId.get(batchId)) || [],
    );
    return [...new Set([...entries.filter(({ codeKey }) => codeKey === key), ...claimants])];
  }
  const ifAny = (found: BatchEntry[]): Promise<BatchEntry[] | undefined> =>
    Promise.resolve(found.length > 0 ? found : undefined);

  return {
    entries,
    byId,
    carrying,
    resolve: async (scanned) =>
      (await resolveCode(scanned, {
        byCode: (code) => ifAny(carrying(code)),
        byShortLink: (linkKey) =>
          ifAny(
            entries.filter(({ batch }) => batch.shortLink !== '' && linkKeyOf(batch.shortLink) === linkKey),
          ),
      })) ?? [],
  };
}
