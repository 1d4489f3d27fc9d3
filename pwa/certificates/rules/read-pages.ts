import type { Certificate } from '../certificate.ts';
import { analyteFieldsOf } from './analytes.ts';
import { endotoxinOf, metalsOf } from './contaminants.ts';
import { contentOf } from './content.ts';
import { reportDateOf } from './dates.ts';
import { agreed, fieldsOf, type Field } from './fields.ts';
import { identityOf } from './identity.ts';
import { labOf } from './lab.ts';
import { textOf, type Line } from './layout.ts';
import { printedLink } from './links.ts';
import { purityOf } from './purity.ts';
import { sheetsOfRegister } from './register.ts';
import { regroup } from './regroup.ts';

const TITLE = /^(?:certificate of analysis|(?:lab(?:oratory)?|test|analy\w+) (?:test )?report)\b/i;
const LATER_PAGE = /\bpage:? (?:[2-9]|\d\d) ?(?:of|\/) ?\d/i;

/** The certificates in a PDF's pages. A page that starts none belongs to the one before it. */
export function readPages(pages: Line[][]): Certificate[] {
  const groups: { first: number; pages: Line[][]; sofar: Certificate }[] = [];
  const sheets = pages.flatMap((lines, index) =>
    sheetsOfRegister(regroup(lines)).map((page) => ({ page, number: index + 1 })),
  );
  for (const { page, number } of sheets) {
    const alone = readCertificate([page], number);
    const group = groups.at(-1);
    if (group && !startsAnother(page, alone, group.sofar)) {
      group.pages.push(page);
      group.sofar = {
        ...alone,
        ...Object.fromEntries(Object.entries(group.sofar).filter(([, value]) => value)),
      };
    } else if (alone.product || !isEmpty(alone)) groups.push({ first: number, pages: [page], sofar: alone });
  }
  return groups.flatMap((group) => {
    const certificate = readCertificate(group.pages, group.first);
    // Deep in a guide or a data sheet, a figure with nothing to say whose it is is an example.
    const [front = []] = group.pages;
    const isDeep = group.first > 1 && (!hasTitle(front) || isLaterPage(front));
    const isStray = isDeep && !certificate.lot && !certificate.reportNumber;
    return isEmpty(certificate) || isStray ? [] : certificate;
  });
}

function isLaterPage(page: Line[]): boolean {
  return page.some((line) => LATER_PAGE.test(textOf(line)));
}

function hasTitle(page: Line[]): boolean {
  return page.flat().some(({ text }) => TITLE.test(text));
}

function startsAnother(page: Line[], next: Certificate, current: Certificate): boolean {
  const differs = (key: keyof Certificate): boolean =>
    Boolean(next[key] && current[key]) && agreed([next[key], current[key]]) === undefined;
  // Each test on a later page may have a number of its own.
  if (isLaterPage(page) && !next.lot && !next.labelledDose && !next.purityText) return false;
  if (differs('reportNumber') || differs('lot')) return true;
  // An instrument's printout has a sample name and a purity of its own, but no title.
  if (!hasTitle(page) || !hasResults(next)) return false;
  return differs('product') || differs('labelledDose') || (differs('purityText') && !isLaterPage(page));
}

function hasResults({ purityText, netContentText, endotoxin, heavyMetals }: Certificate): boolean {
  return Boolean(purityText || netContentText || endotoxin || heavyMetals);
}

function isEmpty(certificate: Certificate): boolean {
  const { lot, reportNumber, product, labelledDose } = certificate;
  return !hasResults(certificate) && !lot && !reportNumber && !(product && labelledDose);
}

/** On a later page that is not about the sample, a "batch" is the lab's own run of a test. */
function withoutRuns(fields: Field[]): Field[] {
  const isAboutSample = fields.some(
    ({ kind, words }) =>
      /^(?:purity|content|endotoxin)$/.test(kind) ||
      (/^(?:product|sample)$/.test(kind) && /product|name/i.test(words)),
  );
  return isAboutSample ? fields : fields.filter(({ kind }) => kind !== 'batch');
}

function readCertificate(pages: Line[][], page: number): Certificate {
  const labelled = pages
    .map(fieldsOf)
    .flatMap((fields, index) => (page + index > 1 ? withoutRuns(fields) : fields));
  const identity = identityOf(labelled);
  const fields = [...labelled, ...pages.flatMap((lines) => analyteFieldsOf(lines, identity.product))];
  const tests = {
    purity: purityOf(fields, identity.product),
    netContent: contentOf(fields, identity),
    endotoxin: endotoxinOf(fields),
    heavyMetal: metalsOf(fields),
  };
  return {
    lab: labOf(fields, pages),
    ...identity,
    reportDate: reportDateOf(fields, pages),
    purity: tests.purity.values,
    netContentMg: tests.netContent.milligrams,
    endotoxin: tests.endotoxin.text,
    heavyMetals: tests.heavyMetal.text,
    verifyUrl: printedLink(pages.flat().map(textOf).join('\n'), identity.reportNumber),
    purityText: tests.purity.text,
    netContentText: tests.netContent.text,
    marks: Object.fromEntries(
      Object.entries(tests).flatMap(([name, { mark }]) => (mark ? [[name, mark]] : [])),
    ),
    page,
  };
}
