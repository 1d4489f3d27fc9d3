import { withDosesWhole } from '#shared-types/values/text-direction.ts';
import type { Box, PlacedText } from './geometry.ts';

/** Sets what the bundled fonts cannot: other scripts, and lines that run both ways. */
export interface DeviceFonts {
  has(character: string): boolean;
  /** At size 1. */
  widthOf(text: string): number;
  /** The line in black and white, as runs of square dots. A size of 1 is `dotsPerUnit` dots. */
  trace(line: PlacedText, dotsPerUnit: number): Box[];
}

const MEASURING_SIZE = 100;
/** Code points that no font has. Firefox draws a wider box for one of five digits or more. */
const UNASSIGNED = ['\u0378', '\u{EFFFD}'];
/** Well over half, so that a hairline stroke of a small character is kept. */
const DARKEST_BLANK = 170;

/** The bundled font comes first, so that letters and digits look the same on every line. */
export async function deviceFontsAfter(family: string, bytes: ArrayBuffer): Promise<DeviceFonts | undefined> {
  document.fonts.add(await new FontFace(family, bytes).load());
  const context = document.createElement('canvas').getContext('2d', { willReadFrequently: true });
  if (!context || !readsBackTruly(context)) return undefined;

  const fontAt = (size: number): string => `${size}px "${family}", sans-serif`;
  const measure = (text: string): TextMetrics => {
    context.font = fontAt(MEASURING_SIZE);
    return context.measureText(text);
  };
  const missing = UNASSIGNED.map((character) => outlineOf(measure(character)));

  return {
    has(character) {
      const metrics = measure(character);
      const hasInk = metrics.actualBoundingBoxLeft + metrics.actualBoundingBoxRight > 0;
      // No browser says which font it used. A character that none has is drawn as the same box as any other.
      return hasInk && !missing.includes(outlineOf(metrics));
    },
    widthOf: (text) => measure(text).width / MEASURING_SIZE,
    trace({ text, size, x, y }, dotsPerUnit) {
      const em = size * dotsPerUnit;
      // Marks can reach well beyond a line's own box.
      const [left, baseline] = [Math.ceil(em), Math.ceil(1.5 * em)];
      const [width, height] = [
        Math.ceil((measure(text).width / MEASURING_SIZE) * em) + 2 * left,
        baseline + left,
      ];
      Object.assign(context.canvas, { width, height });
      paintWhite(context);
      Object.assign(context, { font: fontAt(em), fillStyle: '#000' });
      context.fillText(withDosesWhole(text), left, baseline);
      return darkRuns(context.getImageData(0, 0, width, height)).map((run) => ({
        x: x + (run.x - left) / dotsPerUnit,
        y: y + (run.y - baseline) / dotsPerUnit,
        width: run.width / dotsPerUnit,
        height: 1 / dotsPerUnit,
      }));
    },
  };
}

function outlineOf(metrics: TextMetrics): string {
  return [
    metrics.width,
    metrics.actualBoundingBoxLeft,
    metrics.actualBoundingBoxRight,
    metrics.actualBoundingBoxAscent,
    metrics.actualBoundingBoxDescent,
  ].join();
}

function paintWhite(context: CanvasRenderingContext2D): void {
  context.fillStyle = '#fff';
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
}

/** Against fingerprinting, some browsers answer with noise or a blank. */
function readsBackTruly(context: CanvasRenderingContext2D): boolean {
  paintWhite(context);
  context.fillStyle = '#000';
  context.fillRect(3, 2, 5, 1);
  const [run, ...others] = darkRuns(context.getImageData(0, 0, 16, 16));
  return run?.x === 3 && run.width === 5 && others.length === 0;
}

function darkRuns({ data, width, height }: ImageData): Box[] {
  const runs: Box[] = [];
  for (let y = 0; y < height; y++) {
    let run: Box | undefined;
    for (let x = 0; x < width; x++) {
      const at = (y * width + x) * 4;
      // By its darkest colour, so that a yellow symbol does not vanish.
      const isDark = Math.min(data[at] ?? 0, data[at + 1] ?? 0, data[at + 2] ?? 0) < DARKEST_BLANK;
      if (!isDark) run = undefined;
      else if (run) run.width++;
      else runs.push((run = { x, y, width: 1, height: 1 }));
    }
  }
  return runs;
}
