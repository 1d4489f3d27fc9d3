import type { Box, PlacedText } from './geometry.ts';
import type { Typeface } from './typeface.ts';

export interface TextStyle {
  face: Typeface;
  size: number;
  isBold?: boolean;
}

export type TextLine = TextStyle & PlacedText;

/** Black marks on white, measured from the top left corner. */
export interface Drawing {
  width: number;
  height: number;
  boxes: Box[];
  lines: TextLine[];
}

/** Bold is the plain face with its outline thickened by this share of its size, which saves a font's download. */
export const BOLD_STROKE = 0.04;
