import type { Order } from '#shared-types/orders/order.ts';
import { shipToOf } from '#shared-types/packing/packing-status.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { formatCount } from '#shared-types/values/words.ts';
import type { Drawing, TextStyle } from '../printing/drawing.ts';
import { qrBoxes, smallestQr } from '../printing/qr-symbol.ts';
import { faceForCode, type Typefaces } from '../printing/typeface.ts';
import { breakAnywhere, wrapText } from '../printing/wrap-text.ts';
import type { SlipContent, SlipRow } from './slip-content.ts';

/* In points, on US Letter. The margins leave room to print it on A4 at the same size. */
const PAGE = { width: 612, height: 792 };
const [LEFT, RIGHT, TOP, TABLE_END, FOOTER] = [54, 558, 54, 704, 724];
const QR_SIZE = 100;
const QR_LEFT = RIGHT - QR_SIZE;
const LEADING = 1.3;
const CELL_PADDING = 7;

interface SlipPage extends Drawing {
  /** The texts on it that have characters which no font on this device has. */
  unprintable: string[];
}

interface Span {
  x: number;
  width: number;
  isRightAligned?: boolean;
}

const HEADING: Span = { x: LEFT, width: QR_LEFT - LEFT - 48 };
const BESIDE_QR: Span = { x: RIGHT - 136, width: 136, isRightAligned: true };
const COLUMNS = {
  item: { x: LEFT, width: 200 },
  batch: { x: 266, width: 122 },
  expiry: { x: 398, width: 62 },
  ordered: { x: 462, width: 48, isRightAligned: true },
  packed: { x: 510, width: 48, isRightAligned: true },
} satisfies Record<string, Span>;

export function layOutSlip(content: SlipContent, url: string, faces: Typefaces): SlipPage[] {
  const plain: TextStyle = { face: faces.text, size: 10 };
  const hasStoreLines = content.rows.some(({ ordered }) => ordered !== undefined);
  let page = blankPage();
  const pages = [page];
  const headingEnd = Math.max(drawHeading(page, content, plain), drawQr(page, url, plain));
  let y = drawTableHead(page, headingEnd + 24, plain, hasStoreLines);

  for (const row of content.rows) {
    if (drawRow(blankPage(), y, row, plain, faces) > TABLE_END) {
      pages.push((page = blankPage()));
      y = drawTableHead(page, TOP, plain, hasStoreLines);
    }
    y = drawRow(page, y, row, plain, faces);
  }
  if (content.rows.length === 0)
    write(page, 'No batches are recorded for this order.', plain, COLUMNS.item, y + CELL_PADDING);

  const small = { ...plain, size: 8 };
  const contact = content.supportEmail && ` Questions? Write to ${content.supportEmail}`;
  for (const [index, each] of pages.entries()) {
    write(each, `For research use only. Not for human consumption.${contact}`, small, HEADING, FOOTER);
    const position = `Order ${content.order.orderNumber} · Page ${index + 1} of ${pages.length}`;
    write(each, position, small, BESIDE_QR, FOOTER);
  }
  return pages;
}

function blankPage(): SlipPage {
  return { ...PAGE, boxes: [], lines: [], unprintable: [] };
}

/* Each of these returns the height on the page at which it ends. */

function write(page: SlipPage, text: string, style: TextStyle, span: Span, top: number): number {
  if (!style.face.canPrint(text)) page.unprintable.push(text);
  return writeLines(page, wrapText(style.face.printable(text), style, span.width), style, span, top);
}

/** Every space is kept, which wrapping between words would not do. */
function writeCode(page: SlipPage, code: string, size: number, faces: Typefaces, top: number): number {
  const style = { face: faceForCode(faces, code), size };
  const lines = breakAnywhere(style.face.exactly(code, 'batch code'), style, COLUMNS.batch.width);
  return writeLines(page, lines, style, COLUMNS.batch, top);
}

function writeLines(page: SlipPage, lines: string[], style: TextStyle, span: Span, top: number): number {
  for (const [index, line] of lines.entries()) {
    const indent = span.isRightAligned ? span.width - style.face.widthOf(line, style.size) : 0;
    page.lines.push({
      ...style,
      text: line,
      x: span.x + indent,
      y: top + style.size * (1 + index * LEADING),
    });
  }
  return top + lines.length * style.size * LEADING;
}

function rule(page: SlipPage, y: number, height: number): number {
  page.boxes.push({ x: LEFT, y, width: RIGHT - LEFT, height });
  return y + height;
}

function drawHeading(page: SlipPage, { shopName, order }: SlipContent, plain: TextStyle): number {
  let y = write(page, shopName, { ...plain, size: 20, isBold: true }, HEADING, TOP - 4);
  const orderNumber = plain.face.exactly(order.orderNumber, 'order number');
  y = write(page, `Packing slip for order ${orderNumber}`, { ...plain, size: 13 }, HEADING, y + 4);
  y = write(page, `Order date ${formatDate(order.orderDate)}`, plain, HEADING, y + 2) + 14;
  for (const [index, line] of recipientOf(order).entries())
    y = write(page, line, { ...plain, size: 11, isBold: index === 0 }, HEADING, y);
  return y;
}

function drawQr(page: SlipPage, url: string, plain: TextStyle): number {
  const symbol = smallestQr(url);
  page.boxes.push(...qrBoxes(symbol, QR_LEFT, TOP, QR_SIZE / symbol.size));
  const caption = 'Scan to see the lab certificates (COAs) for this order';
  return write(page, caption, { ...plain, size: 9 }, { x: QR_LEFT, width: QR_SIZE }, TOP + QR_SIZE + 16);
}

function drawTableHead(page: SlipPage, top: number, plain: TextStyle, hasStoreLines: boolean): number {
  const bold = { ...plain, isBold: true };
  write(page, 'Item', bold, COLUMNS.item, top);
  write(page, 'Batch', bold, COLUMNS.batch, top);
  write(page, 'Expiry', bold, COLUMNS.expiry, top);
  if (hasStoreLines) write(page, 'Ordered', bold, COLUMNS.ordered, top);
  return rule(page, write(page, 'Packed', bold, COLUMNS.packed, top) + 4, 1);
}

function drawRow(page: SlipPage, top: number, row: SlipRow, plain: TextStyle, faces: Typefaces): number {
  const { item, ordered, packed } = row;
  const y = top + CELL_PADDING;
  const bottom = Math.max(
    write(page, item, plain, COLUMNS.item, y),
    packed
      ? writeCode(page, packed.batchCode, plain.size, faces, y)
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
