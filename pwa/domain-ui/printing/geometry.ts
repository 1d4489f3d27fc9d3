export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** One line of text. `y` is its baseline. */
export interface PlacedText {
  text: string;
  x: number;
  y: number;
  size: number;
  isBold?: boolean;
}
