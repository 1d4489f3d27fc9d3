const PLAIN = /^[ -~]*$/;

/**
 * Text as it looks. Copying from a web page or a chat brings zero-width spaces, marks of direction, no-break spaces
 * and accents as separate characters, and nobody can see any of them.
 */
export function withoutInvisibles(text: string): string {
  if (PLAIN.test(text)) return text.trim();
  return text
    .replace(/[\p{Default_Ignorable_Code_Point}\p{Cf}]/gu, '')
    .replace(/\p{Zs}/gu, ' ')
    .normalize('NFC')
    .trim();
}
