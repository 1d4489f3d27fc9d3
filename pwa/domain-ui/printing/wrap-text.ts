import type { TextStyle } from './drawing.ts';

/** Breaks printable text between words, and within a word that is too long by itself. Nothing is dropped. */
export function wrapText(text: string, style: TextStyle, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ').filter(Boolean)) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && style.face.widthOf(joined, style.size) <= width) lines[lines.length - 1] = joined;
    else lines.push(...breakAnywhere(word, style, width));
  }
  return lines;
}

/** Fills each line to its end, keeping every character. */
export function breakAnywhere(text: string, { face, size }: TextStyle, width: number): string[] {
  if (face.widthOf(text, size) <= width) return [text];
  const lines: string[] = [];
  let line = '';
  // A mark stays with its letter.
  for (const character of text.match(/.\p{M}*/gsu) ?? []) {
    if (line !== '' && face.widthOf(line + character, size) > width) {
      lines.push(line);
      line = '';
    }
    line += character;
  }
  return [...lines, line];
}
