import type { Certificate, LabelledDose } from '../certificate.ts';
import { agreed, textsOf, valueOf, type Field } from './fields.ts';
import { NUMBER, numberOf } from './figures.ts';
import type { LabelKind } from './labels.ts';
import { isInResultsTable } from './tables.ts';

export type Identity = Pick<Certificate, 'reportNumber' | 'product' | 'labelledDose' | 'lot' | 'otherLots'>;

const NOT_GIVEN = /^(?:n\/?a|none|unknown|tbd|not \w+|[-_.\s]*)$/i;
const DOSE = new RegExp(
  String.raw`(?<![\d.,]|\d[a-z]?-)(${NUMBER}) ?(mg|mcg|μg|ug|iu|ml)\b(?! ?/ ?ml)`,
  'gi',
);
const AMOUNT_OR_DATE = /^(?:[\d.,]+ (?:[mk]?g|ml|lbs?|vials|units)|\d\d?\/\d\d?\/20\d\d)$/i;
const UNITS: Record<string, LabelledDose['unit']> = { mg: 'mg', iu: 'IU', ml: 'mL' };

/** Which report this is, and what it is about. */
export function identityOf(fields: Field[]): Identity {
  const codes = (...kinds: LabelKind[]): string[] => textsOf(fields, ...kinds).map(codeOf);
  const front = fields.filter(({ page }) => page === fields[0]?.page);
  const numbers = [codes('reportNumber'), textsOf(front, 'jobNumber').map(codeOf), codes('jobNumber')].map(
    (found) => found.filter(isReportNumber),
  );
  const [lots = [], batches = []] = [codes('lot'), codes('batch')].map((found) => found.filter(isLot));
  const lot = agreed(lots.length > 0 ? lots : batches) ?? null;
  const [name = ''] = textsOf(fields, 'product', 'sample').filter(isName);
  const product = withoutDose(name);
  return {
    reportNumber: agreed(numbers.find((found) => found.length > 0) ?? []) ?? null,
    product: product || null,
    labelledDose: doseOf(fields, product) ?? null,
    lot,
    otherLots: [...new Set([...lots, ...batches])].filter((other) => other !== lot),
  };
}

/** The peptides that a product's name lists. Most names list one. */
export function partsOfBlend(product: string | null): string[] {
  return product?.split(/ ?[/,&] ?| \+ |\+(?=\w)| and /) ?? [];
}

/** Without what shares its cell: another field, a page number, a revision or a remark in brackets. */
function codeOf(text: string): string {
  return text
    .replace(/(?:; [a-z ]+:| page \d| rev(?:ision)?\b\.? ?\d|(?<=\d) \((?:mfg|exp|manuf)).*/i, '')
    .replace(/^# ?|[,;] [a-z ]*$|[.,;]$/gi, '');
}

function isReportNumber(text: string): boolean {
  // 1234.01 is the number of the lab's own certificate of accreditation.
  if (/^\d{4}\.\d\d$|-$/.test(text)) return false;
  return /^[\w./-]{3,40}(?: \d{1,4})?$/.test(text) && /\d/.test(text) && !/^\d+[/.]\d+[/.]\d+$/.test(text);
}

/** Small sellers name a lot by the colour of its caps. */
function isLot(text: string): boolean {
  if (NOT_GIVEN.test(text) || text.length > 40 || /[:%\ufffd]|-$/.test(text) || AMOUNT_OR_DATE.test(text))
    return false;
  return /\b(?:caps?|crimp|tops?)\b/i.test(text) || (/\d/.test(text) && text.split(' ').length <= 3);
}

function isName(text: string): boolean {
  return !NOT_GIVEN.test(text) && text.length <= 80 && /[a-z]/i.test(withoutDose(text));
}

function withoutDose(name: string): string {
  return name
    .replace(DOSE, '')
    .replace(/\([\s/+,]*\)|(?:\/ ?|per )vial/gi, '')
    .replace(/\s+/g, ' ')
    .replace(/^[\s,;/-]+|[\s,;/-]+$|\s\+\s*$/g, '');
}

function doseOf(fields: Field[], product: string): LabelledDose | undefined {
  const quantities = fields.filter((field) => field.kind === 'quantity' && !isInResultsTable(field));
  const [word] = product.split(' ');
  const headings = (fields[0]?.page.flat() ?? []).filter(
    ({ text, size }) => word && text.startsWith(word) && size > 1.2 * (fields[0]?.cell.size ?? 0),
  );
  const sources = [
    textsOf(fields, 'dose'),
    textsOf(fields, 'product', 'sample'),
    quantities.flatMap(
      (field) => (/^(?:quantity|amount|strength)/i.test(field.words) && valueOf(field)?.text) || [],
    ),
    headings.map(({ text }) => text),
  ];
  const doses = sources.map((texts) => texts.flatMap((text) => doseIn(text) ?? []));
  return agreed(doses.find((found) => found.length > 0) ?? []);
}

/** A blend's parts are added up, unless the first is already their total. */
function doseIn(text: string): LabelledDose | undefined {
  const [first, ...others] = dosesIn(text);
  const parts = others.filter(({ unit }) => unit === first?.unit).reduce((sum, { value }) => sum + value, 0);
  const isTotal = others.length > 1 && parts === first?.value;
  return first && !isTotal ? { ...first, value: first.value + parts } : first;
}

function dosesIn(text: string): LabelledDose[] {
  if (/\d ?[/+] ?\d+(?:\.\d+)? ?mg/i.test(text)) return [];
  return [...text.matchAll(DOSE)]
    .map(([, value = '', unit = '']) => ({
      value: numberOf(value),
      unit: UNITS[unit.toLowerCase()] ?? 'mcg',
    }))
    .filter(({ value }) => value > 0);
}
