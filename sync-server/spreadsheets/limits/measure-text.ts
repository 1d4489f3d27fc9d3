import { IMPORT_LIMITS, MEGABYTE } from '#shared-types/spreadsheets/import-protocol.ts';
import { beyondLimit } from './beyond-limit.ts';

const [LINE_FEED, RETURN] = [10, 13];

/** Refuses a text file by its lines, which show in the bytes of any encoding, before it costs any memory. */
export function measureText(bytes: Buffer): void {
  const longest = IMPORT_LIMITS.rowMegabytes * MEGABYTE;
  let [feeds, returns, lineStart] = [0, 0, 0];
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] === LINE_FEED) feeds++;
    else if (bytes[at] === RETURN) returns++;
    else if (at - lineStart > longest) throw beyondLimit('rowMegabytes', Math.max(feeds, returns) + 1);
    else continue;
    lineStart = at;
  }
  const lines = Math.max(feeds, returns);
  if (lines <= IMPORT_LIMITS.spannedRows) return;
  // Empty lines take at most four bytes each.
  throw beyondLimit(bytes.length > 4 * lines ? 'rows' : 'spannedRows');
}
