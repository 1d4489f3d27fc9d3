import QRCode, { type BitMatrix } from 'qrcode';
import type { Box } from './geometry.ts';

/** The blank modules that a reader needs on each side. */
export const QUIET_ZONE = 4;

/** The symbol with the fewest modules, and the best error correction that costs it none. */
export function smallestQr(text: string): BitMatrix {
  const symbols = (['L', 'M', 'Q'] as const).map(
    (errorCorrectionLevel) => QRCode.create(text, { errorCorrectionLevel }).modules,
  );
  return symbols.reduce((best, symbol) => (symbol.size <= best.size ? symbol : best));
}

/** Each run of dark modules as one box. */
export function qrBoxes(symbol: BitMatrix, left: number, top: number, moduleSize: number): Box[] {
  const boxes: Box[] = [];
  for (let row = 0; row < symbol.size; row++) {
    let run: Box | undefined;
    for (let column = 0; column < symbol.size; column++) {
      if (!symbol.get(row, column)) run = undefined;
      else if (run) run.width += moduleSize;
      else {
        run = {
          x: left + column * moduleSize,
          y: top + row * moduleSize,
          width: moduleSize,
          height: moduleSize,
        };
        boxes.push(run);
      }
    }
  }
  return boxes;
}
