import { decodeHTMLStrict } from 'entities/decode';

const LINE_BREAK_TAG = /<(br\s*\/?|\/p)>/gi;
/** Not "<5mg" or "<ada@example.com>", which are text. */
const TAG = /<\/?[a-z][a-z\d]*(\s[^<>]*|\/)?>/gi;
/** Markup and entities can take this many times the room of the text that they leave. */
const MARKUP_ALLOWANCE = 20;

/** One line of text that the database can store, from a value of any type. */
export function plainText(value: unknown, maxLength: number): string {
  return bounded(decodeHTMLStrict(sourceOf(value, maxLength)).replace(/[\s\p{Cc}]+/gu, ' '), maxLength);
}

/** For what the store treats as HTML, such as a product's name. */
export function textOfHtml(value: unknown, maxLength: number): string {
  return plainText(withoutTags(sourceOf(value, maxLength)), maxLength);
}

/** Like `textOfHtml`, but line breaks stay. */
export function linesOfHtml(value: unknown, maxLength: number): string {
  const lines = withoutTags(sourceOf(value, maxLength)).split('\n');
  return bounded(lines.map((line) => plainText(line, maxLength)).join('\n'), maxLength);
}

function sourceOf(value: unknown, maxLength: number): string {
  const isText = typeof value === 'string' || typeof value === 'number';
  return isText ? String(value).slice(0, maxLength * MARKUP_ALLOWANCE) : '';
}

function withoutTags(html: string): string {
  return html.replace(LINE_BREAK_TAG, '\n').replace(TAG, '');
}

function bounded(text: string, maxLength: number): string {
  return text.trim().slice(0, maxLength).trim().toWellFormed();
}
