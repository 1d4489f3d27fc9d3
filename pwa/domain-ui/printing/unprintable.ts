import { counted } from '#shared-types/values/words.ts';

/** For the texts that print with a “?” for some character. */
export function cautionAboutText([first, ...others]: string[]): string | undefined {
  if (first === undefined) return undefined;
  const more = others.length > 0 ? ` and ${counted(others.length, 'other line')}` : '';
  return `This device has no font for some characters in “${first}”${more}, and prints “?” for them.`;
}
