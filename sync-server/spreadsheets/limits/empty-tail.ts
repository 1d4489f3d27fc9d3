/** How the tags end that give a cell a value, a text or a formula. */
const CONTENT = ['v>', 'is>', 'f>'];

/** A sheet less the empty rows at its end. Formatting can leave those down to the last row, where nobody sees them. */
export function withoutEmptyTail(part: Uint8Array): Uint8Array {
  const xml = Buffer.from(part.buffer, part.byteOffset, part.length);
  const [opening, closing] = [xml.indexOf('sheetData>'), xml.lastIndexOf('sheetData>')];
  if (opening === closing) return part;
  const end = xml.lastIndexOf('</', closing);
  const lastContent = Math.max(...CONTENT.map((tag) => xml.lastIndexOf(tag, end)));
  const lastTag = lastContent < opening ? opening : xml.indexOf('row>', lastContent);
  const start = xml.indexOf('>', lastTag) + 1;
  return lastTag !== -1 && start < end ? Buffer.concat([xml.subarray(0, start), xml.subarray(end)]) : part;
}
