import { codeKeyOf } from '#shared-types/batches/batch-code.ts';
import { expiresSoon } from '#shared-types/batches/batch-groups.ts';
import type { Batch } from '#shared-types/batches/batch.ts';
import { linkKeyOf, resolveCode } from '#shared-types/batches/resolve-code.ts';
import { isUnfit, verdictOf, type Verdict } from '#shared-types/batches/verdict.ts';
import { isLive } from '#shared-types/commands/row-source.ts';
import { availableOf, belongsTo, shelfOf } from '#shared-types/inventory/batch-stock.ts';
import { productName, type Peptide } from '#shared-types/peptides/peptide.ts';
import { isInForce } from '#shared-types/recalls/recall.ts';
import { matcherOf, searchTextOf } from '#shared-types/search/matcher.ts';
import type { CalendarDate } from '#shared-types/values/calendar-date.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { RowGroups, type TableView } from './row-groups.ts';

/** A batch with all that screens say about it. It is a new object only when some of that may have changed. */
export interface BatchEntry {
  batch: Batch;
  codeKey: string;
  peptide: Peptide;
  /** "BPC-157 10mg" */
  product: string;
  verdict: Verdict;
  /** Its vials may carry a code that another batch's do too. Whatever its verdict, customers then see no green. */
  isCodeShared: boolean;
  /** It may be sent, but is within the shop's “expiring soon” days. */
  isExpiringSoon: boolean;
  available: number;
  /** Where its stock is. Empty if nobody has said. */
  shelf: string;
  isUnsynced: boolean;
  searchText: string;
}

export interface Catalogue {
  /** Newest first. */
  entries: BatchEntry[];
  byId: Pick<ReadonlyMap<string, BatchEntry>, 'get'>;
  expiringSoonDays: number;
  /** The batches whose vials may carry this code: first those that have it, then those still to be relabelled. */
  carrying(code: string): BatchEntry[];
  /** The batches that typed or scanned text means. If there are several, a person must choose. */
  resolve(scanned: string): Promise<BatchEntry[]>;
  /** The batches that a person's words find: those that carry them as a code first, then the newest. */
  search(typed: string): BatchEntry[];
}

export interface CatalogueSources {
  batches: TableView<'batches'>;
  peptides: TableView<'peptides'>;
  recalls: TableView<'recalls'>;
  items: TableView<'inventoryItems'>;
  claims: TableView<'codeClaims'>;
  today: CalendarDate;
  expiringSoonDays: number;
}

interface Listing {
  entries: BatchEntry[];
  /** Each batch's index in `entries`, by id. */
  positions: ReadonlyMap<string, number>;
}

/** Keeps the catalogue current. Packing changes one batch and its stock, and then only that entry is made again. */
export class CatalogueIndex {
  readonly #items = new RowGroups<'inventoryItems'>(({ batchKey }) => batchKey);
  readonly #batches = new RowGroups<'batches'>(({ batchCode }) => codeKeyOf(batchCode));
  /** For each code that was claimed more than once, the ids of its batches. */
  #rivals: string[][] = [];
  #sharingIds: ReadonlySet<string> = new Set();
  #last: { sources: CatalogueSources; listing: Listing; catalogue: Catalogue } | undefined;

  catalogueOf(sources: CatalogueSources): Catalogue {
    const last = this.#last;
    const isSame = (...names: (keyof CatalogueSources)[]): boolean =>
      names.every((name) => sources[name] === last?.sources[name]);
    if (last && isSame('batches', 'peptides', 'recalls', 'items', 'claims', 'today', 'expiringSoonDays'))
      return last.catalogue;

    const restocked = this.#items.follow(sources.items);
    this.#batches.follow(sources.batches);
    const changed = sources.batches.changedSince(last?.sources.batches.mark);
    const reshared = this.#followClaims(sources, isSame('claims'));
    let listing: Listing;
    if (last && restocked && changed && isSame('peptides', 'recalls', 'today', 'expiringSoonDays')) {
      const stale = new Set([...changed, ...reshared]);
      for (const key of restocked) for (const { id } of this.#batches.get(key)) stale.add(id);
      const batches = [...stale].flatMap((id) => sources.batches.get(id) ?? []).filter(isLive);
      listing = revised(last.listing, stale, this.#entriesOf(batches, sources));
    } else listing = listingOf(this.#entriesOf(sources.batches.rows, sources));

    this.#last = { sources, listing, catalogue: catalogueWith(listing, sources) };
    return this.#last.catalogue;
  }

  /** Returns the ids of the batches that have begun or ceased to share a code. */
  #followClaims({ claims, batches }: CatalogueSources, areClaimsSame: boolean): string[] {
    if (!areClaimsSame) {
      this.#rivals = [...groupBy(claims.rows, ({ codeKey }) => codeKey).values()]
        .filter((group) => group.length > 1)
        .map((group) => [...new Set(group.map(({ batchId }) => batchId))]);
    }
    const before = this.#sharingIds;
    const now = new Set(
      this.#rivals
        .map((ids) => ids.filter((id) => batches.get(id)?.deletedAt === null))
        .flatMap((ids) => (ids.length > 1 ? ids : [])),
    );
    this.#sharingIds = now;
    return [...before, ...now].filter((id) => before.has(id) !== now.has(id));
  }

  #entriesOf(some: readonly Batch[], sources: CatalogueSources): BatchEntry[] {
    const { batches, peptides, recalls, today, expiringSoonDays } = sources;
    const recalled = new Set(recalls.rows.filter(isInForce).map(({ batchId }) => batchId));
    return some.flatMap((batch) => {
      const peptide = peptides.get(batch.peptideId);
      // During a first sync a batch can arrive before its peptide.
      if (!peptide) return [];
      const codeKey = codeKeyOf(batch.batchCode);
      const product = productName(peptide);
      const { batchCode, sellerName, supplierLot, labName, labReportNumber } = batch;
      const verdict = verdictOf(batch, recalled.has(batch.id), today);
      const items = this.#items.get(codeKey).filter((item) => belongsTo(item, batch));
      return {
        batch,
        codeKey,
        peptide,
        product,
        verdict,
        isCodeShared: this.#sharingIds.has(batch.id),
        isExpiringSoon: !isUnfit(verdict) && expiresSoon(batch, today, expiringSoonDays),
        available: availableOf(batch, items),
        shelf: shelfOf(items),
        isUnsynced: batches.isUnsynced(batch.id),
        searchText: searchTextOf(batchCode, product, sellerName, supplierLot, labName, labReportNumber),
      };
    });
  }
}

function newestFirst({ batch: a }: BatchEntry, { batch: b }: BatchEntry): number {
  return (a.createdAt === b.createdAt ? a.id < b.id : a.createdAt < b.createdAt) ? 1 : -1;
}

function listingOf(entries: BatchEntry[]): Listing {
  entries.sort(newestFirst);
  return { entries, positions: new Map(entries.map(({ batch }, position) => [batch.id, position])) };
}

function revised({ entries, positions }: Listing, staleIds: Set<string>, fresh: BatchEntry[]): Listing {
  const positionOf = ({ batch }: BatchEntry): number => positions.get(batch.id) ?? entries.length;
  const isOrderKept =
    fresh.length === staleIds.size &&
    fresh.every((entry) => entries[positionOf(entry)]?.batch.createdAt === entry.batch.createdAt);
  if (!isOrderKept) return listingOf(entries.filter(({ batch }) => !staleIds.has(batch.id)).concat(fresh));
  const copy = entries.slice();
  for (const entry of fresh) copy[positionOf(entry)] = entry;
  return { entries: copy, positions };
}

function catalogueWith(
  { entries, positions }: Listing,
  { claims, expiringSoonDays }: CatalogueSources,
): Catalogue {
  const byId: Catalogue['byId'] = { get: (id) => entries[positions.get(id) ?? entries.length] };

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
    expiringSoonDays,
    carrying,
    resolve: async (scanned) =>
      (await resolveCode(scanned, {
        byCode: (code) => ifAny(carrying(code)),
        byShortLink: (linkKey) =>
          ifAny(
            entries.filter(({ batch }) => batch.shortLink !== '' && linkKeyOf(batch.shortLink) === linkKey),
          ),
      })) ?? [],
    search(typed) {
      const matches = matcherOf(typed);
      return [...new Set([...carrying(typed), ...entries.filter(({ searchText }) => matches(searchText))])];
    },
  };
}
