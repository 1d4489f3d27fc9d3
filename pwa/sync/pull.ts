import {
  isComplete,
  MAX_AWAITED_RECEIPTS,
  pullReply,
  type Page,
  type PullRequest,
} from '#shared-types/sync/protocol.ts';
import { applyPages } from './apply-pages.ts';
import { Forked } from './fork.ts';
import type { ServerLink } from './server-link.ts';
import { isLogWhole } from './shop-log.ts';
import { pullsFromZero, standingOf } from './standing.ts';
import type { Meta, TabletDb } from './tablet-db.ts';

const PAGE_TIMEOUT_MS = 60_000;

/** The page after that one, or the first. Undefined if there is nothing new. */
type FetchPage = (previous?: Page) => Promise<Page | undefined>;

/** Brings the confirmed rows up to date, and the log some way. If another tab gets there first, this one drops what it fetched. */
export async function pullChanges(db: TabletDb, link: ServerLink, repeats: string[]): Promise<void> {
  const meta = await db.readMeta();
  const logPosition = pullsFromZero(meta) ? 0 : (meta.logs.at(-1)?.position ?? 0);
  const fetchPage: FetchPage = async (previous) => {
    const json: PullRequest = {
      ...standingOf(meta),
      ...(previous && { shopId: previous.shopId, cursor: previous.cursor }),
      // A first sync leaves the log until the tablet is ready for work.
      logAfter: meta.isReady ? (previous?.log.position ?? logPosition) : undefined,
      receiptsAfter: meta.receiptsAfter,
      awaiting: repeats.slice(0, MAX_AWAITED_RECEIPTS),
      deviceName: meta.device?.name,
    };
    // A page of a long pull is large, and may be slow on weak Wi-Fi.
    const timeoutMs = !previous && isLogWhole(meta) ? undefined : PAGE_TIMEOUT_MS;
    const reply = await link.call('/api/sync/pull', pullReply, { json, timeoutMs });
    if (reply.type === 'forked') throw new Forked(reply.replay, meta.revision);
    return reply.type === 'page' ? reply : undefined;
  };
  await (meta.isReady ? pullTogether : pullPageByPage)(db, meta, fetchPage);
}

/** A screen must never show half of a commit, so all pages go in as one transaction. */
async function pullTogether(db: TabletDb, meta: Meta, fetchPage: FetchPage): Promise<void> {
  const pages: Page[] = [];
  for (let page = await fetchPage(); page; page = await fetchPage(page)) {
    pages.push(page);
    if (isComplete(page.cursor)) break;
  }
  if (pages.length > 0) await applyPages(db, meta.revision, pages);
}

/** A first sync keeps each page, so that it can resume, and fetches the next while it writes. */
async function pullPageByPage(db: TabletDb, meta: Meta, fetchPage: FetchPage): Promise<void> {
  let page = await fetchPage();
  for (let { revision } = meta; page; revision++) {
    const next = isComplete(page.cursor) ? undefined : fetchPage(page);
    // Its failure is met below, if the loop gets that far.
    next?.catch(() => {});
    if (!(await applyPages(db, revision, [page]))) return;
    page = await next;
  }
}
