import { SCHEMA_VERSION, type Cursor, type Page } from '#shared-types/sync/protocol.ts';

export const PAGE_ROWS = 1000;

export async function fetchPage(cursor: Cursor | null): Promise<Page> {
  const response = await fetch('/api/sync/pull', {
    method: 'POST',
    body: JSON.stringify({ schema: SCHEMA_VERSION, cursor, pageRows: PAGE_ROWS }),
  });
  return response.json();
}
