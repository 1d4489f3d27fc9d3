import { daysBetween } from '#shared-types/values/calendar-date.ts';
import { dateOf, NUMBERS, type Order } from './date-forms.ts';
import { agreed, textsOf, valueOf, type Field } from './fields.ts';
import { textOf, type Cell, type Line } from './layout.ts';

const SIGNATURE = /^(?:certified|approved|signed|authori[sz]ed|reviewed) by\b/i;
/** A country, or a state with its ZIP code. */
const IN_THE_USA = /\bUSA\b|\bUnited States\b|, [A-Z][A-Za-z],? \d{5}\b/;

/** A lab reports within weeks of getting a sample. Read the wrong way round, the gap is a month or more. */
const MAX_TURNAROUND_DAYS = 25;

/** The day that the report was issued or signed, or else the day of its analysis. */
export function reportDateOf(fields: Field[], pages: Line[][]): string | null {
  const order = orderOf(fields, pages);
  const datesOf = (texts: string[]): (string | null)[] =>
    texts
      .filter((text) => dateOf(text, 'day first') ?? dateOf(text, 'month first'))
      .map((text) => dateOf(text, order));
  const reported = datesOf(textsOf(fields, 'reportDate'));
  if (reported.length > 0) return agreed(reported) ?? null;
  const signed = datesOf(textsOf(fields.filter(standsAlone), 'signedDate'));
  // Of a span of days, the last.
  const analysed = datesOf(
    textsOf(fields, 'analysisDate').map((text) => text.replace(/^.{6,} (?:to|-|~) /, '')),
  );
  if ([...signed, ...analysed].includes(null)) return null;
  const last = (dates: (string | null)[]): string | null =>
    dates.toSorted((a, b) => String(a).localeCompare(String(b))).at(-1) ?? null;
  const analysis = last(analysed);
  if (!analysis) return agreed(signed.length > 0 ? signed : datesOf(pages.flatMap(underSignature))) ?? null;
  // A date on its own, soon after the analysis, is the day of the signature.
  const follows = (date: string | null): boolean => !!date && isSoonAfter(analysis, date);
  // Signed long after, it may be a reissue, and either day could be meant.
  if (signed.some((date) => date && date > analysis && !follows(date))) return null;
  return (
    last(signed.filter(follows)) ?? agreed(datesOf(loneTexts(fields, pages)).filter(follows)) ?? analysis
  );
}

/** A plain "Date" after "Received:" or "Expiry" is that date. */
function standsAlone({ cell, line }: Field): boolean {
  return !/rece|expir|manufact|test|analy/i.test(line[line.indexOf(cell) - 1]?.text ?? '');
}

function underSignature(page: Line[]): string[] {
  const start = page.findIndex((line) => SIGNATURE.test(line[0]?.text ?? ''));
  return start < 0
    ? []
    : page.slice(start + 1, start + 5).flatMap((line) => (line.length === 1 ? textOf(line) : []));
}

function loneTexts(fields: Field[], pages: Line[][]): string[] {
  const taken = new Set(fields.map((field) => valueOf(field)?.text));
  const isLone = (cell: Cell, before: Cell | undefined): boolean =>
    !taken.has(cell.text) && !/date|:$/i.test(before?.text ?? '');
  return pages
    .flat()
    .flatMap((line) => line.filter((cell, index) => isLone(cell, line[index - 1])))
    .map(({ text }) => text);
}

function isSoonAfter(first: string, second: string): boolean {
  return first <= second && daysBetween(first, second) <= MAX_TURNAROUND_DAYS;
}

/** How this certificate writes 03/04/2026, if anything on it tells. */
function orderOf(fields: Field[], pages: Line[][]): Order | undefined {
  const text = pages.flat().map(textOf).join('\n');
  const shown = [...text.matchAll(NUMBERS)].flatMap(([date]) => {
    const orders = (['day first', 'month first'] as const).filter((order) => dateOf(date, order));
    return orders.length === 1 ? orders : [];
  });
  if (shown.length > 0) return agreed(shown);
  const [received = ''] = textsOf(fields, 'receivedDate');
  const [reported = ''] = textsOf(fields, 'reportDate', 'analysisDate');
  const likely = (['day first', 'month first'] as const).filter((order) => {
    const [first, second] = [dateOf(received, order), dateOf(reported, order)];
    return first && second && isSoonAfter(first, second);
  });
  if (likely.length === 1) return likely[0];
  if (/\b\d\d?\.\d\d?\.20\d\d\b/.test(text)) return IN_THE_USA.test(text) ? undefined : 'day first';
  return IN_THE_USA.test(text) ? 'month first' : undefined;
}
