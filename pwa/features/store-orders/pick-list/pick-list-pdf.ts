import type { PickList } from '#shared-types/packing/pick-list.ts';
import { formatDate, type CalendarDate } from '#shared-types/values/calendar-date.ts';
import { formatCount } from '#shared-types/values/words.ts';
import type { BatchEntry } from '../../../data/use-catalogue.ts';
import type { TextStyle } from '../../../domain-ui/printing/drawing.ts';
import {
  blankPage,
  CELL_PADDING,
  drawTable,
  FOOTER,
  LEFT,
  RIGHT,
  rule,
  TOP,
  write,
  writeCode,
  writePages,
  type LetterPage,
  type MadePdf,
  type Span,
} from '../../../domain-ui/printing/letter-page.ts';
import type { Typefaces } from '../../../domain-ui/printing/typeface.ts';
import { describeGap, summaryOf } from './pick-list-words.ts';

const WHOLE_WIDTH: Span = { x: LEFT, width: RIGHT - LEFT };
const COLUMNS = {
  Shelf: { x: LEFT, width: 92 },
  Take: { x: 148, width: 48, isRightAligned: true },
  Product: { x: 212, width: 150 },
  Batch: { x: 370, width: 122 },
  Expiry: { x: 496, width: 62, isRightAligned: true },
} satisfies Record<string, Span>;

type Row = PickList<BatchEntry>['picks'][number] | PickList<BatchEntry>['gaps'][number];

export function makePickList(
  list: PickList<BatchEntry>,
  orderNumbers: string[],
  today: CalendarDate,
  faces: Typefaces,
): Promise<MadePdf> {
  const plain: TextStyle = { face: faces.text, size: 10 };
  const bold = { ...plain, isBold: true };

  function drawHead(page: LetterPage, top: number): number {
    const ends = Object.entries(COLUMNS).map(([name, span]) => write(page, name, bold, span, top));
    return rule(page, Math.max(...ends) + 4, 1);
  }
  function drawRow(page: LetterPage, top: number, row: Row): number {
    const y = top + CELL_PADDING;
    if (!('entry' in row))
      return rule(page, write(page, describeGap(row), bold, WHOLE_WIDTH, y) + CELL_PADDING, 0.25);
    const { shelf, product, batch, verdict, isExpiringSoon } = row.entry;
    const remark = verdict === 'unreleased' ? ' (not yet released)' : isExpiringSoon ? ' (expires soon)' : '';
    const bottom = Math.max(
      write(page, shelf || '—', bold, COLUMNS.Shelf, y),
      write(page, formatCount(row.vials), { ...bold, size: 16 }, COLUMNS.Take, y - 4),
      write(page, product + remark, plain, COLUMNS.Product, y),
      writeCode(page, batch.batchCode, plain.size, faces, COLUMNS.Batch, y),
      write(page, formatDate(batch.expiryDate), plain, COLUMNS.Expiry, y),
    );
    return rule(page, bottom + CELL_PADDING, 0.25);
  }

  const first = blankPage();
  let y = write(first, 'Pick list', { ...bold, size: 20 }, WHOLE_WIDTH, TOP - 4);
  y = write(
    first,
    `${formatDate(today)} · ${summaryOf(list, orderNumbers.length)}`,
    plain,
    WHOLE_WIDTH,
    y + 4,
  );
  y = write(first, `Orders ${orderNumbers.join(', ')}`, plain, WHOLE_WIDTH, y + 2);
  const { pages } = drawTable(first, y + 20, [...list.picks, ...list.gaps], drawHead, drawRow);
  for (const [index, page] of pages.entries())
    write(
      page,
      `Pick list · Page ${index + 1} of ${pages.length}`,
      { ...plain, size: 8 },
      WHOLE_WIDTH,
      FOOTER,
    );
  return writePages('Pick list', pages);
}
