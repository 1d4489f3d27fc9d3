import type { Certificate } from '#pwa/certificates/certificate.ts';

/** One entry of `labels.json`: what a file truly says. */
export interface Labels extends Partial<Certificate> {
  file: string;
  kind?: string;
  moreCertificates?: Partial<Certificate>[];
}

const MAIN_FIELDS = ['purity', 'netContentMg', 'lot', 'reportNumber', 'reportDate'] as const;
const OTHER_FIELDS = ['lab', 'product', 'labelledDose', 'verifyUrl'] as const;

type Scored = (typeof MAIN_FIELDS | typeof OTHER_FIELDS)[number];

export interface Outcome {
  where: string;
  isText: boolean;
  field: Scored;
  /** A value that is read where the certificate has none is wrong too. */
  verdict: 'right' | 'blank' | 'wrong';
  expected: unknown;
  read: unknown;
}

/** Certificates are paired by their first pages. A list is right only if all of it is. */
export function outcomesOf(labels: Labels, certificates: Certificate[]): Outcome[] {
  const truths = [labels, ...(labels.moreCertificates ?? []).map((more) => ({ lab: labels.lab, ...more }))];
  const pages = new Set([...truths, ...certificates].map(({ page }) => page ?? 1));
  return [...pages].flatMap((page) =>
    [...MAIN_FIELDS, ...OTHER_FIELDS].flatMap((field) => {
      const truth = truths.find((labelled) => (labelled.page ?? 1) === page);
      const expected = truth?.[field];
      const read = certificates.find((certificate) => certificate.page === page)?.[field];
      // A field that the labels leave out is not judged, but every value of an invented certificate is.
      if ((truth && expected === undefined) || (!keyOf(expected) && !keyOf(read))) return [];
      const verdict = keyOf(read) === keyOf(expected) ? 'right' : keyOf(read) ? 'wrong' : 'blank';
      const isText = (labels.kind ?? 'text-pdf') === 'text-pdf';
      return { where: `${labels.file} page ${page}`, isText, field, verdict, expected, read };
    }),
  );
}

function keyOf(value: Certificate[Scored] | undefined): string {
  if (Array.isArray(value)) return value.toSorted((a, b) => a - b).join();
  const text = typeof value === 'object' && value ? `${value.value} ${value.unit}` : (value ?? '');
  return text.toLowerCase().replace(/\s|^https?:\/\//g, '');
}

export function reportOf(outcomes: Outcome[]): string {
  const inText = outcomes.filter(({ isText }) => isText);
  const links = outcomes.filter(({ isText, field }) => !isText && field === 'verifyUrl');
  const only = (...fields: Scored[]): Outcome[] => inText.filter(({ field }) => fields.includes(field));
  return [
    ...outcomes
      .filter(
        (outcome) =>
          outcome.verdict === 'wrong' ||
          (outcome.verdict === 'blank' && (outcome.isText || links.includes(outcome))),
      )
      .map(
        ({ where, field, expected, read }) =>
          `${where}: ${field} is ${JSON.stringify(expected ?? null)}, read ${JSON.stringify(read ?? null)}`,
      ),
    'PDFs with text',
    ...MAIN_FIELDS.map((field) => lineOf(field, only(field))),
    lineOf('those five', only(...MAIN_FIELDS)),
    ...OTHER_FIELDS.map((field) => lineOf(field, only(field))),
    'Pictures and scans',
    lineOf('verifyUrl', links),
  ].join('\n');
}

function lineOf(name: string, outcomes: Outcome[]): string {
  const counts = (['right', 'blank', 'wrong'] as const).map((verdict) => {
    const count = outcomes.filter((outcome) => outcome.verdict === verdict).length;
    return `${count} ${verdict} (${((100 * count) / (outcomes.length || 1)).toFixed(1)}%)`;
  });
  return `  ${name.padEnd(14)}of ${outcomes.length}: ${counts.join(', ')}`;
}
