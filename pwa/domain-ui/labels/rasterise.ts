import type { Glyph } from '@pdf-lib/fontkit';
import { BOLD_STROKE, type Drawing, type TextLine } from '../printing/drawing.ts';
import type { Box } from '../printing/geometry.ts';

/* For the bundled fonts, a canvas would smooth the edges, and each browser in its own way. A label printer has only black and white. */

type Point = [x: number, y: number];
type Edge = [from: Point, to: Point];
type Ink = (x: number, y: number) => void;

const SCANS_PER_DOT = 5;
const CURVE_STEPS = 6;
/** A little under half, so that a stroke one dot wide never falls between two. */
const INKED_COVERAGE = 0.44;

/** One byte for each dot, row by row: 0 is black and 255 is white. */
export function rasterise({ width, height, boxes, lines }: Drawing): Uint8Array {
  const dots = new Uint8Array(width * height).fill(255);
  const ink: Ink = (x, y) => {
    if (x >= 0 && x < width) dots[y * width + x] = 0;
  };
  for (const box of boxes) fillBox(box, ink);
  for (const line of lines) {
    const traced = line.face.traced(line, 1);
    if (traced) for (const box of traced) fillBox(box, ink);
    else drawLine(line, ink);
  }
  return dots;
}

function fillBox({ x, y, width, height }: Box, ink: Ink): void {
  for (let row = y; row < y + height; row++) {
    for (let column = x; column < x + width; column++) ink(column, row);
  }
}

function drawLine({ text, face, size, isBold, x, y }: TextLine, ink: Ink): void {
  const scale = size / face.unitsPerEm;
  let pen = x;
  for (const glyph of face.glyphsOf(text)) {
    const left = Math.round(pen);
    const edges = edgesOf(glyph, (across, up) => [left + across * scale, y - up * scale]);
    fillOutline(edges, isBold ? (size * BOLD_STROKE) / 2 : 0, ink);
    pen += glyph.advanceWidth * scale;
  }
}

/** A TrueType outline, which has only lines and quadratic curves, as straight edges. */
function edgesOf(glyph: Glyph, place: (across: number, up: number) => Point): Edge[] {
  const edges: Edge[] = [];
  let start: Point = [0, 0];
  let last = start;
  function lineTo(...point: Point): void {
    edges.push([place(...last), place(...point)]);
    last = point;
  }
  glyph.path.toFunction()({
    moveTo: (...point: Point) => (start = last = point),
    lineTo,
    closePath: () => lineTo(...start),
    quadraticCurveTo(controlX: number, controlY: number, endX: number, endY: number) {
      const [fromX, fromY] = last;
      for (let step = 1; step <= CURVE_STEPS; step++) {
        const t = step / CURVE_STEPS;
        const [a, b, c] = [(1 - t) ** 2, 2 * t * (1 - t), t ** 2];
        lineTo(a * fromX + b * controlX + c * endX, a * fromY + b * controlY + c * endY);
      }
    },
  });
  return edges;
}

/** Inks each dot that the outline mostly covers. `spread` widens its strokes on both sides. */
function fillOutline(edges: Edge[], spread: number, ink: Ink): void {
  const heights = edges.map(([[, y]]) => y);
  for (let row = Math.floor(Math.min(...heights)); row < Math.max(...heights); row++) {
    const coverage = new Map<number, number>();
    for (let scan = 0.5; scan < SCANS_PER_DOT; scan++) {
      for (const [start, end] of spansAt(edges, row + scan / SCANS_PER_DOT)) {
        for (let x = Math.floor(start - spread); x < end + spread; x++) {
          const share = Math.min(end + spread, x + 1) - Math.max(start - spread, x);
          coverage.set(x, (coverage.get(x) ?? 0) + share / SCANS_PER_DOT);
        }
      }
    }
    for (const [x, share] of coverage) if (share >= INKED_COVERAGE) ink(x, row);
  }
}

/** The stretches of a level line that lie inside the outline, by the non-zero winding rule. */
function spansAt(edges: Edge[], y: number): [start: number, end: number][] {
  const crossings = edges
    .filter(([[, y0], [, y1]]) => y0 <= y !== y1 <= y)
    .map(([[x0, y0], [x1, y1]]) => ({ x: x0 + ((y - y0) * (x1 - x0)) / (y1 - y0), turn: Math.sign(y1 - y0) }))
    .sort((a, b) => a.x - b.x);
  const spans: [number, number][] = [];
  let [winding, start] = [0, 0];
  for (const { x, turn } of crossings) {
    if (winding === 0) start = x;
    winding += turn;
    if (winding === 0) spans.push([start, x]);
  }
  return spans;
}
