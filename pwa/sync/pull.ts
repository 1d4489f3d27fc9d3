import {
  isComplete,
  MAX_AWAITED_RECEIPTS,
  pullReply,
  type Cursor,
  type Page,
  type PullRequest,
} from '#shared-types/sync/protocol.ts';
import { applyPages } from './apply-pages.ts';
import { Forked } from './fork.ts';
import type { ServerLink } from './server-link.ts';
import type { Meta, TabletDb } from './tablet-db.ts';

const PAGE_TIMEOUT_MS = 60_000;

/** Brings the confirmed rows up to date. If another tab gets there first, this one drops what it fetched. */
export async function pullChanges(db: TabletDb, link: ServerLink, repeats: string[]): Promise<void> {
  const meta = await db.readMeta();
  async function fetchPage(cursor: Cursor | null): Promise<Page> {
    const json: PullRequest = {
      cursor,
      receiptsAfter: meta.receiptsAfter,
      awaiting: repeats.slice(0, MAX_AWAITED_RECEIPTS),
      deviceName: meta.device?.name,
    };
    // A page in the middle of a long pull is large, and may be slow on weak Wi-Fi.
    const timeoutMs = cursor && isComplete(cursor) ? undefined : PAGE_TIMEOUT_MS;
    const reply = await link.call('/api/sync/pull', pullReply, { json, timeoutMs });
    if (reply.type === 'forked') throw new Forked(reply.replay, meta.revision);
    return reply;
  }
  await (meta.isReady ? pullTogether : pullPageByPage)(db, meta, fetchPage);
}

type FetchPage = (cursor: Cursor | null) => Promise<Page>;

/** A screen must never show half of a commit, so all pages go in as one transaction. */
async function pullTogether(db: TabletDb, meta: Meta, fetchPage: FetchPage): Promise<void> {
  let last = await fetchPage(meta.cursor);
  if (last.cursor.position === meta.cursor?.position && last.receipts.length === 0) return;
  const pages = [last];
  while (!isComplete(last.cursor)) pages.push((last = await fetchPage(last.cursor)));
  await applyPages(db, meta.revision, pages);
}

/** A first sync keeps each page, so that it can resume, and fetches the next while it writes. */
async function pullPageByPage(db: TabletDb, meta: Meta, fetchPage: FetchPage): Promise<void> {
  let next: Promise<Page> | undefined = fetchPage(meta.cursor);
  for (let { revision } = meta; next; revision++) {
    const page: Page = await next;
    next = isComplete(page.cursor) ? undefined : fetchPage(page.cursor);
    // Its failure is met at the next turn of the loop, if there is one.
    next?.catch(() => {});
    if (!(await applyPages(db, revision, [page]))) return;
  }
}
