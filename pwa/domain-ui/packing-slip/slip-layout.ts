import type { Order } from '#shared-types/orders/order.ts';
import { shipToOf } from '#shared-types/packing/packing-status.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { formatCount } from '#shared-types/values/words.ts';
import type { TextStyle } from '../printing/drawing.ts';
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
  type LetterPage,
  type Span,
} from '../printing/letter-page.ts';
import { qrBoxes, smallestQr } from '../printing/qr-symbol.ts';
import type { Typefaces } from '../printing/typeface.ts';
import type { SlipContent, SlipRow } from './slip-content.ts';

const QR_SIZE = 100;
const QR_LEFT = RIGHT - QR_SIZE;

const HEADING: Span = { x: LEFT, width: QR_LEFT - LEFT - 48 };
const BESIDE_QR: Span = { x: RIGHT - 136, width: 136, isRightAligned: true };
const COLUMNS = {
  item: { x: LEFT, width: 200 },
  batch: { x: 266, width: 122 },
  expiry: { x: 398, width: 62 },
  ordered: { x: 462, width: 48, isRightAligned: true },
  packed: { x: 510, width: 48, isRightAligned: true },
} satisfies Record<string, Span>;

export function layOutSlip(content: SlipContent, url: string, faces: Typefaces): LetterPage[] {
  const plain: TextStyle = { face: faces.text, size: 10 };
  const hasStoreLines = content.rows.some(({ ordered }) => ordered !== undefined);
  const page = blankPage();
  const headingEnd = Math.max(drawHeading(page, content, plain), drawQr(page, url, plain));
  const { pages, end } = drawTable(
    page,
    headingEnd + 24,
    content.rows,
    (each, top) => drawTableHead(each, top, plain, hasStoreLines),
    (each, top, row) => drawRow(each, top, row, plain, faces),
  );
  if (content.rows.length === 0)
    write(page, 'No batches are recorded for this order.', plain, COLUMNS.item, end + CELL_PADDING);

  const small = { ...plain, size: 8 };
  const contact = content.supportEmail && ` Questions? Write to ${content.supportEmail}`;
  for (const [index, each] of pages.entries()) {
    write(each, `For research use only. Not for human consumption.${contact}`, small, HEADING, FOOTER);
    const position = `Order ${content.order.orderNumber} · Page ${index + 1} of ${pages.length}`;
    write(each, position, small, BESIDE_QR, FOOTER);
  }
  return pages;
}

function drawHeading(page: LetterPage, { shopName, order }: SlipContent, plain: TextStyle): number {
  let y = write(page, shopName, { ...plain, size: 20, isBold: true }, HEADING, TOP - 4);
  const orderNumber = plain.face.exactly(order.orderNumber, 'order number');
  y = write(page, `Packing slip for order ${orderNumber}`, { ...plain, size: 13 }, HEADING, y + 4);
  y = write(page, `Order date ${formatDate(order.orderDate)}`, plain, HEADING, y + 2) + 14;
  for (const [index, line] of recipientOf(order).entries())
    y = write(page, line, { ...plain, size: 11, isBold: index === 0 }, HEADING, y);
  return y;
}

function drawQr(page: LetterPage, url: string, plain: TextStyle): number {
  const symbol = smallestQr(url);
  page.boxes.push(...qrBoxes(symbol, QR_LEFT, TOP, QR_SIZE / symbol.size));
  const caption = 'Scan to see the lab certificates (COAs) for this order';
  return write(page, caption, { ...plain, size: 9 }, { x: QR_LEFT, width: QR_SIZE }, TOP + QR_SIZE + 16);
}

function drawTableHead(page: LetterPage, top: number, plain: TextStyle, hasStoreLines: boolean): number {
  const bold = { ...plain, isBold: true };
  write(page, 'Item', bold, COLUMNS.item, top);
  write(page, 'Batch', bold, COLUMNS.batch, top);
  write(page, 'Expiry', bold, COLUMNS.expiry, top);
  if (hasStoreLines) write(page, 'Ordered', bold, COLUMNS.ordered, top);
  return rule(page, write(page, 'Packed', bold, COLUMNS.packed, top) + 4, 1);
}

function drawRow(page: LetterPage, top: number, row: SlipRow, plain: TextStyle, faces: Typefaces): number {
  const { item, ordered, packed } = row;
  const y = top + CELL_PADDING;
  const bottom = Math.max(
    write(
      page,
      packed?.returned ? `${item} (${packed.returned} since returned)` : item,
      plain,
      COLUMNS.item,
      y,
    ),
    packed
      ? writeCode(page, packed.batchCode, plain.size, faces, COLUMNS.batch, y)
      : write(page, '—', plain, COLUMNS.batch, y),
    write(page, packed ? formatDate(packed.expiryDate) : '', plain, COLUMNS.expiry, y),
    write(page, typeof ordered === 'number' ? formatCount(ordered) : '', plain, COLUMNS.ordered, y),
    write(page, packed ? formatCount(packed.quantity) : '', plain, COLUMNS.packed, y),
  );
  return rule(page, bottom + CELL_PADDING, 0.25);
}

function recipientOf({ customerName, store }: Order): string[] {
  if (!store) return [customerName];
  const { firstName, lastName, address1, address2, city, state, postcode, country } = shipToOf(store);
  const name = `${firstName} ${lastName}`.trim() || customerName;
  return [name, address1, address2, `${city} ${state} ${postcode}`, country];
}
