import { Mutex } from 'async-mutex';
import { isSame } from '#shared-types/commands/edit.ts';
import { Refusal, Warned } from '#shared-types/commands/refusal.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { findLive } from '#shared-types/commands/transaction.ts';
import { followOrder } from '#shared-types/orders/find-order.ts';
import { returnedIn, type Packing } from '#shared-types/packing/allocation.ts';
import {
  nameOf,
  placeOnLine,
  progressOf,
  type LineProgress,
  type OrderProgress,
} from '#shared-types/packing/order-progress.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { totalsAfter, type Addition } from '#shared-types/packing/packing-totals.ts';
import { scanTargetOf, type ScanTarget } from '#shared-types/packing/scan-target.ts';
import { matcherFor } from '#shared-types/product-matching/line-contents.ts';
import { linkFor, linkProduct } from '#shared-types/product-matching/link-product.ts';
import { linkInForce, type Contents } from '#shared-types/product-matching/product-link.ts';
import { readSettings } from '#shared-types/settings/read-settings.ts';
import type { StoreLine } from '#shared-types/store/store-order.ts';
import { dateIn } from '#shared-types/values/calendar-date.ts';
import type { Tablet } from '../../data/tablet-context.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';

export type ScanOutcome =
  | { kind: 'packed'; addition: Addition; progress: OrderProgress }
  | { kind: 'confirm'; lines: LineProgress[] }
  | { kind: 'warned'; reasons: string[]; target: ScanTarget['kind'] };

export interface ScanOptions {
  force?: boolean;
}

/** A pull or another tab changed the order between reading it and saving. */
class StaleRead extends Error {}

/**
 * Packs in turn. The command takes totals, so each step reads the order afresh once the last is stored: two quick
 * scans that both read the screen would each say "1".
 */
export class Packer {
  readonly #tablet: Tablet;
  readonly #mutex = new Mutex();

  constructor(tablet: Tablet) {
    this.#tablet = tablet;
  }

  change(orderId: string, totalsFor: (progress: OrderProgress) => Packing[], force = false): Promise<void> {
    return this.#inTurn(async () => {
      const progress = await this.#read(orderId);
      await this.#pack(orderId, progress, totalsFor(progress), force);
    });
  }

  /** The order as it stands once all earlier work is stored. */
  progress(orderId: string): Promise<OrderProgress> {
    return this.#inTurn(() => this.#read(orderId));
  }

  link(orderId: string, line: StoreLine, contents: Contents): Promise<unknown> {
    return this.#inTurn(async () => {
      const { view } = this.#tablet;
      await view.load('productLinks');
      const links = view.table('productLinks')?.rows ?? [];
      const inForce = linkInForce(line, (key) => links.find(({ productKey }) => productKey === key));
      // Saved even if it shows that packed vials are the wrong product. The order then reports that.
      return this.#tablet.run(linkProduct, { ...linkFor(line, contents, inForce), orderId }, { force: true });
    });
  }

  scan(
    orderId: string,
    { batch, peptide }: Pick<BatchEntry, 'batch' | 'peptide'>,
    { force = false }: ScanOptions = {},
  ): Promise<ScanOutcome> {
    return this.#inTurn(async () => {
      const progress = await this.#read(orderId);
      const target = scanTargetOf(progress, peptide);
      if (target.kind === 'confirm') return target;

      // Returned vials leave room on a line, so the command would take one that is only being sent back.
      const place = placeOnLine(progress.lines, target.lineId, peptide.id);
      if (target.kind === 'full' && place && returnedIn(place.parts) > 0 && !force)
        return {
          kind: 'warned',
          reasons: [`All the vials of “${nameOf(place)}” have been packed before.`],
          target: 'full',
        };

      const addition = { batchId: batch.id, lineId: target.lineId, vials: 1 };
      try {
        await this.#pack(orderId, progress, totalsAfter(progress, [addition]), force);
      } catch (error) {
        if (error instanceof Warned) return { kind: 'warned', reasons: error.warnings, target: target.kind };
        throw error;
      }
      return { kind: 'packed', addition, progress: await this.#read(orderId) };
    });
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const attempt = (): Promise<Result> =>
      work().catch((error: unknown) => {
        if (error instanceof StaleRead) return attempt();
        throw error;
      });
    return this.#mutex.runExclusive(attempt);
  }

  /** Totals are right only for the progress that they were worked out from. */
  async #pack(id: string, from: OrderProgress, packings: Packing[], force: boolean): Promise<void> {
    if (packings.length === 0) return;
    const { timeZone } = await this.#tablet.view.read(readSettings);
    const check = async (rows: RowSource): Promise<void> => {
      if (!isSame(await this.#progressIn(rows, id), from)) throw new StaleRead();
    };
    const input = { id, packings, packedOn: dateIn(timeZone, this.#tablet.now()) };
    await this.#tablet.run(packOrder, input, { force, check });
  }

  async #read(orderId: string): Promise<OrderProgress> {
    const { view } = this.#tablet;
    await Promise.all([view.load('peptides'), view.load('productLinks'), view.load('batches')]);
    return view.read((rows) => this.#progressIn(rows, orderId));
  }

  async #progressIn(rows: RowSource, orderId: string): Promise<OrderProgress> {
    const { view } = this.#tablet;
    const order = await followOrder(rows, orderId);
    if (!order?.store) throw new Refusal('not_found', 'Order not found');
    return progressOf(
      order.store,
      await findLive(rows, 'allocations', 'orderId', order.id),
      matcherFor(view.table('peptides')?.rows ?? [], view.table('productLinks')?.rows ?? []),
      (batchId) => view.table('batches')?.get(batchId)?.peptideId,
    );
  }
}
