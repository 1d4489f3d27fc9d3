import { Refusal } from '#shared-types/commands/refusal.ts';
import type { Drawing } from '../printing/drawing.ts';
import { qrBoxes, QUIET_ZONE, smallestQr } from '../printing/qr-symbol.ts';
import type { Typefaces } from '../printing/typeface.ts';
import { MM_PER_INCH, toDots, type LabelStock, type Resolution } from './label-stock.ts';
import { fitText, type FittedText, type LabelText } from './label-text.ts';

export interface LabelContent extends LabelText {
  /** What the QR code holds. */
  url: string;
}

export interface Label {
  stock: LabelStock;
  dpi: Resolution;
  /** In whole printer dots. */
  drawing: Drawing;
  qrMillimetres: number;
  /** What to know before printing it. */
  cautions: string[];
}

/** Suits a vial: a larger symbol curves away from the camera. */
const IDEAL_QR_MM = 9;
const SMALLEST_MODULE_MM = 0.25;
/** From this size on, a symbol is too fine or too wide for a small vial. */
const DENSE_MODULES = 33;

/** The QR code with the text beside it or, on an upright label, beneath it. Refuses a size that cannot hold them. */
export function layOutLabel(
  content: LabelContent,
  stock: LabelStock,
  dpi: Resolution,
  faces: Typefaces,
): Label {
  const [width, height] = toDots(stock.size, dpi);
  const [marginX, marginY] = toDots(stock.margin, dpi);
  const dotsPerMm = dpi / MM_PER_INCH;
  const symbol = smallestQr(content.url);
  const smallestModule = Math.ceil(SMALLEST_MODULE_MM * dotsPerMm);
  // Rounds up sooner than down, because a module of too few dots blurs on thermal paper.
  const idealModule = Math.max(smallestModule, Math.round((IDEAL_QR_MM * dotsPerMm) / symbol.size + 0.2));
  let doesQrFit = false;

  for (let moduleSize = idealModule; moduleSize >= smallestModule; moduleSize--) {
    const [qrSize, quiet] = [symbol.size * moduleSize, QUIET_ZONE * moduleSize];
    const [left, top] = [Math.max(quiet, marginX), Math.max(quiet, marginY)];
    if (qrSize + 2 * left > width || qrSize + 2 * top > height) continue;
    doesQrFit = true;

    const isUpright = height > width;
    const [x, y] = isUpright ? [left, top + qrSize + quiet] : [left + qrSize + quiet, marginY];
    const area = { x, y, width: width - marginX - x, height: height - marginY - y };
    const text = fitText(content, area, dpi, faces);
    if (!text) continue;
    const boxes = qrBoxes(symbol, left, isUpright ? top : Math.floor((height - qrSize) / 2), moduleSize);
    return {
      stock,
      dpi,
      drawing: { width, height, boxes, lines: text.lines },
      qrMillimetres: qrSize / dotsPerMm,
      cautions: cautionsAbout(content, faces, symbol.size, text),
    };
  }

  const neededMm = Math.ceil(((symbol.size + 2 * QUIET_ZONE) * smallestModule) / dotsPerMm + 1);
  throw new Refusal(
    'invalid',
    doesQrFit
      ? 'This size cannot hold the whole batch code and the text beside a readable QR code. Choose a larger label.'
      : `This size cannot hold a readable QR code, which needs about ${neededMm} mm each way. Choose a larger label.`,
  );
}

function cautionsAbout(
  { name, shopName = '', storageLine = '' }: LabelContent,
  faces: Typefaces,
  modules: number,
  { isNameShortened, leftOut }: FittedText,
): string[] {
  return [
    modules >= DENSE_MODULES &&
      'The address and code make a dense QR code, which may not read on a small vial. Scan one before you print many.',
    isNameShortened && 'The product name is shortened to fit.',
    leftOut.includes('shopName') && 'There is no room for the shop’s name, so it is left out.',
    leftOut.includes('storageLine') && 'There is no room for the storage line, so it is left out.',
    !faces.text.canPrint(shopName + storageLine) &&
      'This device has no font for some characters of the shop’s name or the storage line, and prints “?” for them.',
    !faces.text.canPrint(name) &&
      'This device has no font for some characters of the product name, and prints “?” for them.',
  ].filter((caution) => caution !== false);
}
