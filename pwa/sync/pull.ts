import {
  isComplete,
  MAX_PAGE_ROWS,
  MAX_PUSH_BYTES,
  PAGE_ROWS,
  pullReply,
  type Page,
  type PullRequest,
} from '#shared-types/sync/protocol.ts';
import { applyPages } from './apply-pages.ts';
import type { BatchSize } from './batch-size.ts';
import { noteClock, noteSynced } from './clock.ts';
import { Forked } from './fork.ts';
import { queueRecallsAhead } from './recalls-ahead.ts';
import type { ServerLink } from './server-link.ts';
import type { Meta } from './storage/stored-records.ts';
import type { TabletDb } from './storage/tablet-db.ts';
import { pullsFromZero, syncPositionOf } from './sync-position.ts';

/** What a pull request tells the server about this tablet's pushes. */
type Pushed = Pick<PullRequest, 'awaiting' | 'isAllSent'>;

/** Brings the confirmed rows up to date, and the log some way. If another tab gets there first, it drops what it fetched. */
export class Puller {
  /** The last pull broke off after it had gained a page, and its turn is not over. */
  isUnderWay = false;
  readonly #db: TabletDb;
  readonly #link: ServerLink;
  readonly #size: BatchSize;
  readonly #now: () => Date;
  /** The pages so far of a pull that has not ended, and the revision that they follow. */
  #fetched: { revision: number; pages: Page[] } | undefined;
  #turnEndsAt = 0;

  constructor(db: TabletDb, link: ServerLink, size: BatchSize, now: () => Date) {
    this.#db = db;
    this.#link = link;
    this.#size = size;
    this.#now = now;
  }

  /**
   * False if it stopped early: it queued a recall, or ran out of time. It gets one time-out's length, so that pulls
   * keep up with the pushes between them.
   */
  async pull(pushed: Pushed = {}): Promise<boolean> {
    if (!this.isUnderWay) this.#turnEndsAt = this.#now().getTime() + this.#link.timeoutMs;
    this.isUnderWay = false;
    const meta = await this.#db.readMeta();
    this.#size.stretch(meta.isReady ? 1 : MAX_PAGE_ROWS / PAGE_ROWS);
    return meta.isReady ? this.#pullTogether(meta, pushed) : this.#pullPageByPage(meta).then(() => true);
  }

  /** A screen must never show half of a commit, so all pages go in as one transaction. */
  async #pullTogether(meta: Meta, pushed: Pushed): Promise<boolean> {
    if (this.#fetched?.revision !== meta.revision) this.#fetched = { revision: meta.revision, pages: [] };
    const { pages } = this.#fetched;
    let hasQueued = false;
    for (let page; (page = await this.#fetchPage(meta, pages.at(-1), pushed));) {
      if (page.person.role === 'packer' && !meta.hasPackersRows) {
        // An owner's rows go at once, and the rest is a first sync.
        this.isUnderWay = false;
        await applyPages(this.#db, meta.revision, [page]);
        return false;
      }
      if (page.isFirst) pages.length = 0;
      if (await queueRecallsAhead(this.#db, page.recallsAhead)) hasQueued = true;
      pages.push(page);
      if (isComplete(page.cursor)) break;
      this.isUnderWay = this.#now().getTime() < this.#turnEndsAt;
      if (!this.isUnderWay) return false;
    }
    this.#fetched = undefined;
    this.isUnderWay = false;
    if (pages.length > 0) await applyPages(this.#db, meta.revision, pages);
    return !hasQueued;
  }

  /** A first sync keeps each page, so that it can resume, and fetches the next while it writes. */
  async #pullPageByPage(meta: Meta): Promise<void> {
    let page = await this.#fetchPage(meta);
    for (let { revision } = meta; page; revision++) {
      const next = isComplete(page.cursor) ? undefined : this.#fetchPage(meta, page);
      // A rejection is handled below, if the loop awaits this page.
      next?.catch(() => {});
      if (!(await applyPages(this.#db, revision, [page]))) return;
      page = await next;
    }
  }

  /** The page after that one, or the first. Undefined if there is nothing new. */
  async #fetchPage(meta: Meta, previous?: Page, pushed: Pushed = {}): Promise<Page | undefined> {
    const logPosition = pullsFromZero(meta) ? 0 : (meta.logs.at(-1)?.position ?? 0);
    const json: PullRequest = {
      ...syncPositionOf(meta),
      ...(previous && { shopId: previous.shopId, cursor: previous.cursor }),
      ...pushed,
      // A first sync leaves the log until the tablet is ready for work.
      logAfter: meta.isReady ? logPosition : undefined,
      receiptsAfter: meta.receiptsAfter,
      recallsAfter: meta.isReady ? (previous?.cursor.version ?? meta.cursor?.position ?? 0) : undefined,
      deviceName: meta.device?.name,
      pageRows: this.#size.of(PAGE_ROWS),
      logBytes: Math.min(this.#size.of(MAX_PUSH_BYTES), MAX_PUSH_BYTES),
    };
    const sentAt = this.#now();
    const reply = await this.#size.measure(
      () => this.#link.call('/api/sync/pull', pullReply, { json, token: meta.token ?? undefined }),
      (each) =>
        each.type === 'page' &&
        (!isComplete(each.cursor) || (meta.isReady && each.log.position < each.cursor.version)),
    );
    if (reply.type === 'forked') throw new Forked(reply.replay, meta.revision);
    if (!previous) await noteClock(this.#db, meta, { sentAt, serverAt: reply.at, arrivedAt: this.#now() });
    if (reply.type === 'page') return reply;
    await noteSynced(this.#db, meta, reply.at);
    return undefined;
  }
}
