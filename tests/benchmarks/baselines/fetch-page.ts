import type { Cursor, Page } from '#shared-types/sync/protocol.ts';

export const PAGE_ROWS = 1000;

export async function fetchPage(cursor: Cursor | null): Promise<Page> {
  const response = await fetch('/api/sync/pull', {
    method: 'POST',
    body: JSON.stringify({ cursor, pageRows: PAGE_ROWS }),
  });
  return response.json();
}
