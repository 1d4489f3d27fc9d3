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

/** What a code or number is matched by. Its results are stored, so a change to it needs a migration. */
export function matchKeyOf(text: string): string {
  // Control characters, but for line ends, which part the codes of a list, and NUL, which no stored text holds.
  return withoutInvisibles(text.replace(/[^\P{Cc}\s\0]/gu, '')).toUpperCase();
}
