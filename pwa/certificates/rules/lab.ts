import { agreed, textsOf, type Field } from './fields.ts';
import { textOf, type Line } from './layout.ts';

const TRADE =
  /\b(?:\w*labs?|laborator(?:y|ies)|analytical|analytics|diagnostics|biotech\w*|\w*sciences?|testing)\b/i;
/** Words of a heading or a job title, which a name such as "Acme Analytical" is otherwise like. */
const NOT_A_NAME =
  /\b(?:results?|reports?|certificate|methods?|chemist|director|manager|technician|analyst|supervisor|summary|information|details|data|notes?|id|use|only|by|the|for|party|independent|accredited|endotoxins?|purity|sterility|metals?|date|number|identity|microbial|quality|safety)\b/i;
/** With whatever follows it, which is usually an address. */
const COMPANY_FORM = /,? (?:co\.?,? ?ltd|inc|llc|ltd|gmbh|s\.r\.o|corp)\b.*$/i;
const DOMAIN = /(?:@|\bwww\.|\/\/|\s|^)([a-z][a-z\d-]{3,40})\.(?:com|net|org|io|co|us|eu|de|uk)\b/gi;
const LETTERHEAD_LINES = 4;

/** The name under a "Laboratory" label, or else the one name on the page that is a lab's and not its client's. */
export function labOf(fields: Field[], pages: Line[][]): string | null {
  const labelled = textsOf(fields, 'lab').filter(
    (text) => /^[^\d:]{3,60}$/.test(text) && !NOT_A_NAME.test(text),
  );
  if (labelled.length > 0) return agreed(labelled) ?? null;

  const clients = textsOf(fields, 'client')
    .map(keyOf)
    .filter((key) => key.length > 3);
  const isClient = (name: string): boolean => clients.some((client) => isAlike(client, keyOf(name)));
  const namesIn = (texts: string[]): string[] =>
    texts.map((text) => text.replace(COMPANY_FORM, '')).filter((name) => isName(name) && !isClient(name));
  const texts = pages.flat(2).map(({ text }) => text);
  const domains = pages
    .flat()
    .flatMap((line) => [...textOf(line).matchAll(DOMAIN)].map(([, name = '']) => name))
    .filter((name) => !isClient(name));
  const hasDomain = (name: string): boolean =>
    domains
      .map(keyOf)
      .some((domain) =>
        isOfTrade(name) ? isAlike(domain, keyOf(name).replace(/s$/, '')) : domain === keyOf(name),
      );
  const letterhead = namesIn(
    (pages[0] ?? [])
      .slice(0, LETTERHEAD_LINES)
      .flat()
      .map(({ text }) => text),
  );
  const companies = namesIn(texts.filter((text) => COMPANY_FORM.test(text)));
  // Where the name is only in a logo, an address such as AcmeAnalytical.com still spells it.
  const spelled = namesIn(domains.map((name) => name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')));
  return (
    namesIn(texts).find(hasDomain) ??
    agreed([...letterhead, ...companies].filter(isOfTrade)) ??
    (clients.length > 0 ? agreed(companies) : undefined) ??
    spelled.filter(isOfTrade).sort((a, b) => a.length - b.length)[0] ??
    null
  );
}

function isName(text: string): boolean {
  return /^[A-Z][\w&'-]*(?: (?:[A-Z][\w&'.-]*|&)){0,4}$/.test(text) && !NOT_A_NAME.test(text);
}

/** A word of the trade, after a word of its own. */
function isOfTrade(name: string): boolean {
  return TRADE.test(name) && !/^(?:labs?|laboratory|analytical|testing)\b/i.test(name);
}

function keyOf(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, '');
}

function isAlike(a: string, b: string): boolean {
  return a.startsWith(b) || b.startsWith(a);
}
