/* The words that labs put before a value. None belongs to one lab. */

const NUMBER = String.raw`(?:[ .-]?(?:numbers?|no\b\.?|nr\b\.?|num\b\.?|n[o°º]\b\.?|id\b|code|ref(?:erence)?\b\.?|#)){1,2}`;
const METHOD = String.raw`(?:rp-)?u?h?plc(?:[-/ ](?:uv|ms|dad|pda|vis))*|lc-?ms|uv`;

/** The words that may stand around a test's name without making it another test. Any other word might: "water content". */
const AROUND = `${METHOD}|chromatographic|peptide|product|compound|active|api|net|total|overall|final|average|avg\\.?|mean|measured|actual|observed|found|tested|determined|calculated|results?|test(?:ing)?|analysis|assay|area|value|level|determination|per vial|vial|by|via|of|at|@|\\d{3} ?nm|-|%`;
const around = (name: string): string => `(?:(?:${AROUND}) ){0,4}(?:${name})(?:,? (?:${AROUND})){0,4}`;

/** Only these make a lot the sample's. A standard, a column and a day's run have lots too. */
const OWNER = `(?:(?:client|customer|product|prod\\.?|production|sample|vendor|supplier|manufacturer|mfg\\.?|external)(?:'s)? )?`;
/** Any word, such as the lab's initials, unless it points to another report. */
const OF_THIS_REPORT = `(?:(?!previous|prior|original|earlier|related|supersede|replace|amend|see|ref)[a-z]+ )?`;
const MADE = 'issued|created|generated|prepared|released|published|submitted';

const WORDS = {
  reportNumber: `(?:${OF_THIS_REPORT}report|cert(?:ificate|\\.)?|coa|c of a|analysis|task)${NUMBER}|coa|(?:final )?report|certificate`,
  /** What a lab files a sample under. It stands in where a report has no number of its own. */
  jobNumber: `(?:accession|submission|lab(?:oratory)?|job|work order|test)${NUMBER}|accession`,
  lot: `${OWNER}(?:lot|lot ?(?:/|or) ?batch|batch ?(?:/|or) ?lot)(?:${NUMBER})?`,
  batch: `${OWNER}batch(?:${NUMBER})?`,
  product: `(?:test(?:ing|ed)? )?(?:product|compound|peptide|material|substance)(?: name| tested)?|name of (?:product|sample)`,
  sample: `sample(?: name| description)?|test (?:article|item)|item name|analyte`,
  dose: `(?:label(?:l?ed)?|declared|claimed|nominal|stated|expected) (?:peptide |net |mg )?(?:claim|amount|dose|content(?:/potency)?|quantity|qty|strength|potency|(?:fill )?weight|mass)|(?:mg )?claim|dos(?:e|age)|(?:vial |unit |pack )size`,
  reportDate: `(?:report(?:ed|ing)?|issued?|issuance|certificate|coa|release|publication) (?:date(?: ?/ ?time)?|on|(?:${MADE})(?: on)?|issue date)|date (?:of )?(?:report(?:ed)?|issued?|issuance|released?|certificate|publication|published)|reported|issued`,
  signedDate: `(?:print(?:ed)?|approv(?:al|ed)|signed|reviewed|generated) (?:date|on)|date (?:printed|approved|signed|reviewed)|dated?`,
  analysisDate: `(?:analysis|test(?:ing|ed)?|analy[sz]ed|completion|completed) (?:date|on)|date (?:of )?(?:analysis|test(?:ing|ed)?|analy[sz]ed|completed)|analysis conducted|analy[sz]ed|tested|completed`,
  receivedDate: `(?:sample )?rece(?:ived|ipt)(?: date| on)?|date (?:of )?(?:received|receipt|rec'd)`,
  lab: `(?:testing |test |issuing )?lab(?:oratory)?(?: name)?|testing facility`,
  client: `(?:client|customer|company|vendor|supplier|manufacturer|sponsor|applicant)(?: name)?|(?:submitted|ordered|requested) by|(?:prepared|tested|issued) for|(?:(?:report(?:ed)?|issued|bill) )?to`,
  purity: around('(?:identity ?[/&] ?)?purity(?: ?[/&] ?identity)?'),
  content: `${around('contents?(?: ?/ ?(?:potency|assay))?')}|(?:measured|actual|(?:net |total )?peptide|tested|observed) (?:net )?(?:quantity|qty|amount|mass|weight)|(?:net )?(?:quantity|amount|mass|weight) (?:found|measured)`,
  /** The dose beside a sample's name, and the content in a table of results. */
  quantity: `${around('quantity|amount|assay|potency|strength|quantitation|quantification')}|net weight|mass per vial`,
  endotoxin: `(?:usp ?<85> )?(?:bacterial )?${around('endotoxins?')}(?: (?:content|threshold|screen(?:ing)?|replicate \\d|lal|usp ?<85>))?`,
  metals: `${around('heavy metals?|elemental impurities')}(?: (?:content|screen(?:ing)?|panel))?`,
  metal: `(?:arsenic|cadmium|lead|mercury|chromium)(?: as| cd| pb| hg| cr)?`,
  other: `appearance|identity|identification|method|sequence|storage(?: conditions?)?|cas(?:${NUMBER})?|(?:molecular )?(?:formula|weight)|manufactured|expires|exp|lo[dq]|(?:manufactur\\w+|mfg\\.?|expir\\w+|exp\\.?|re-?test|production) date|date of (?:manufactur|expir)\\w+|(?:sample|catalog(?:ue)?|cat\\.?|order|product|search)${NUMBER}|sku|status|results?|specifications?|units?|notes?|comments?|sterility|description|test|form`,
};

export type LabelKind = keyof typeof WORDS;

export interface Label {
  kind: LabelKind;
  /** The label as it is printed, with any brackets after it. */
  words: string;
  /** What follows it in the same cell. */
  rest: string;
}

/** After its words come a colon, the end, or a first word with a digit in it: "Purity of the standard" is no label. */
const ENDING = String.raw`((?: ?[(\[][^)\]]{0,40}[)\]]){0,2})\*{0,2}(?:\.? ?[:=] ?|\.?$|(?<=[#.]) ?(?=\w)| (?:- )?(?=[<>≤≥] ?\d|[^\s:]*\d))`;

const ROW_NUMBER = String.raw`\d\d?[.)] `;

const PATTERNS = Object.entries(WORDS).map(
  ([kind, words]) => [kind as LabelKind, new RegExp(`^(?:${ROW_NUMBER})?(${words})${ENDING}`, 'i')] as const,
);

/** The longest label that a text starts with. */
export function labelOf(text: string): Label | undefined {
  let longest: Label | undefined;
  for (const [kind, pattern] of PATTERNS) {
    const match = pattern.exec(text);
    if (!match) continue;
    const words = `${match[1]}${match[2]}`;
    if (words.length > (longest?.words.length ?? 0))
      longest = { kind, words, rest: text.slice(match[0].length) };
  }
  return longest;
}

/** Whether a text names a value and is not one, even in words that are not listed here. */
export function isLabel(text: string): boolean {
  const label = labelOf(text);
  return text.endsWith(':') || (label !== undefined && (!label.rest || text.includes(':')));
}
