import { DOSE_UNITS, formatDose } from '#shared-types/peptides/peptide.ts';
import { DOSE, doseOf, isSameDose, totalOf, writtenDosesIn } from '#shared-types/product-matching/doses.ts';
import type { Dose, WrittenDose } from '#shared-types/product-matching/doses.ts';
import { namesAForm } from '#shared-types/product-matching/name-fit.ts';
import { isCountUnsure } from '#shared-types/product-matching/pack-size.ts';
import { mentionsWater } from '#shared-types/product-matching/product-fit.ts';
import { BLEND, DAC, readProductText, splitProducts } from '#shared-types/product-matching/product-text.ts';
import { namedProduct, type NamedProduct } from '#shared-types/store/product-import.ts';

export interface ReadPart extends NamedProduct {
  /** Null if the title leaves that open. */
  vials: number | null;
  /** The doses of a blend's parts, where the title gives them. Its own dose is their sum. */
  partDoses: Dose[];
}

/** What a title says that one unit holds. With a doubt, the parts are only a suggestion. */
export interface TitleReading {
  /** Empty for what is not a peptide, and null if there is nothing to suggest. */
  parts: ReadPart[] | null;
  doubt?: string;
  /** Another way to read it. */
  otherParts?: ReadPart[];
}

const SUPPLIES =
  /\b(?:syringes?|needles?|swabs?|wipes?|pads?|gloves?|sharps|empty|sterile vials?|filters?|stoppers?|labels?|stickers?|(?:ice|cold|gel) packs?|cooler|storage|holder|organi[sz]er|opener|shaker|water bottle|mug|(?:t-)?shirt|hoodie|hat|e-?book|guide|gift|voucher|membership|consultation|shipping|insurance|donation)\b/i;
/** "Recovery Bundle: " or "Recovery Stack (" before a list of products. */
const BUNDLE_LABEL = /^[^+&]*?\b(?:bundle|stack|combo|kit|pack|set|duo)\s*(?:[:(|]|\p{Pd}\s)\s*/iu;
const BUNDLE_WORD = /\b(?:bundle|stack|combo|duo)\b/gi;
const LEFTOVER = /\b(?:copy|duplicate|test|sample|free|add-?on|wholesale|subscription|refill)\b/i;

const OPEN_COUNT = 'Its title does not say for certain how many vials it holds.';
const BLEND_OR_BUNDLE = 'Its title does not say whether this is a blend in one vial, or separate vials.';

export function readTitle(title: string): TitleReading {
  const texts = splitProducts(title.replace(BUNDLE_LABEL, (label) => (label.match(DOSE) ? label : '')));
  const isOneVial = texts.length === 1 || (/\b(?:blend|mix)\b/i.test(title) && !isClearBundle(title, texts));
  return isOneVial ? readOneProduct(title) : readBundle(title, texts);
}

function isClearBundle(title: string, texts: string[]): boolean {
  const counts = texts.map((text) => readProductText(text).packSize);
  // In "A 5mg + B 5mg x 10" the count may be of B, of both, or of a blend.
  const endsInCount = counts.at(-1) !== undefined && !/^\d+ ?x /i.test(texts.at(-1) ?? '');
  if (endsInCount && counts.includes(undefined)) return false;
  const isCounted = counts.some((count) => count !== undefined);
  const comesWithWater = texts.length === 2 && texts.some((name) => mentionsWater({ name }));
  return isCounted || readProductText(title).isBundle || comesWithWater;
}

function readBundle(title: string, texts: string[]): TitleReading {
  const readings = texts.map((text) => readOneProduct(text.replace(BUNDLE_WORD, ' ')));
  const parts = readings.flatMap((reading) => reading.parts ?? []);
  if (parts.length < texts.length) return { parts: null, doubt: 'Not all of its products could be read.' };
  const endsABlend = (text: string): boolean =>
    /\bblend\b/i.test(text) && !readProductText(text).phrases.some((names) => names.length > 1);
  if (!isClearBundle(title, texts) || texts.slice(1).some(endsABlend)) {
    const asBlend = readOneProduct(title).parts?.filter(({ partDoses }) => partDoses.length > 0);
    return { parts, doubt: BLEND_OR_BUNDLE, ...(asBlend?.length && { otherParts: asBlend }) };
  }
  const { packSize, isBundle } = readProductText(BUNDLE_LABEL.exec(title)?.[0] ?? '');
  const doubt = packSize !== undefined && !(isBundle && packSize === parts.length) ? OPEN_COUNT : undefined;
  return { parts, doubt: doubt ?? readings.find((reading) => reading.doubt)?.doubt };
}

function readOneProduct(title: string): TitleReading {
  const text = readProductText(title);
  if (SUPPLIES.test(title)) {
    const hasWeight = text.doses.some(({ unit, amount }) => unit === 'mcg' && amount < 10_000_000);
    return hasWeight || /\bbac/i.test(title)
      ? { parts: null, doubt: 'It seems to come with supplies.' }
      : { parts: [], doubt: 'It does not look like a peptide.' };
  }
  const written = writtenDosesIn(text.written).filter((each) =>
    text.doses.some((dose) => isSameDose(dose, doseOf(each))),
  );
  if (written.length === 0) return { parts: null, doubt: 'Its title gives no dose.' };

  const shares = withoutTheirSum(written);
  const partCount = Math.max(0, ...text.phrases.map((parts) => parts.length));
  const isSum =
    shares.length > 1 &&
    text.isBlend &&
    [1, shares.length].includes(partCount) &&
    sumOf(shares) !== undefined;
  const dose = isSum ? sumOf(shares) : written[0];
  const isUneven = isSum && new Set(shares.map((each) => doseOf(each).amount)).size > 1;
  const name = nameIn(text.written);
  const product = namedProduct.safeParse({
    // Two blends of one weight are different products if their ratios differ.
    name: isUneven ? `${name} (${shares.map(inCatalogueUnit).map(formatDose).join('/')})` : name,
    ...(dose && inCatalogueUnit(dose)),
  }).data;
  if (!product || text.words.length === 0)
    return { parts: null, doubt: 'Its name and dose could not be read.' };

  const isOpen = isCountUnsure(text) || (text.isBundle && text.packSize === undefined);
  const partDoses = isSum ? shares.map(doseOf) : [];
  const parts = [{ ...product, vials: isOpen ? null : (text.packSize ?? 1), partDoses }];
  const extra = wordsAfterDose(text.written) || LEFTOVER.exec(name)?.[0];
  const doubts = [
    written.length > 1 && !isSum && 'Its title gives more than one dose.',
    namesAForm(text) && 'It does not seem to come in a vial.',
    isOpen && OPEN_COUNT,
    (text.isBundle || (/\b(?:stack|combo|duo)\b/i.test(name) && !/\bblend\b/i.test(name))) && BLEND_OR_BUNDLE,
    product.doseUnit === 'mL' && !mentionsWater(product) && 'Its title gives a volume, and no dose.',
    extra && `Its title also says “${extra}”.`,
  ];
  return { parts, doubt: doubts.find((doubt): doubt is string => Boolean(doubt)) };
}

/** "10mg (5mg/5mg)" gives a blend's total as well as its parts. */
function withoutTheirSum(doses: WrittenDose[]): WrittenDose[] {
  const rests = doses.length > 2 ? [doses.slice(1), doses.slice(0, -1)] : [];
  const isRest = (rest: WrittenDose[], index: number): boolean => {
    const [sum, stated] = [totalOf(rest.map(doseOf)), doses.at(index === 0 ? 0 : -1)];
    return sum !== undefined && stated !== undefined && isSameDose(sum, doseOf(stated));
  };
  return rests.find(isRest) ?? doses;
}

/** In the first one's unit. */
function sumOf(doses: WrittenDose[]): WrittenDose | undefined {
  const [first] = doses;
  const total = totalOf(doses.map(doseOf));
  if (!first || !total) return undefined;
  return { ...first, dose: Number((total.amount / doseOf({ ...first, dose: 1 }).amount).toFixed(6)) };
}

/** A unit that the catalogue lacks, such as grams, is left for its schema to refuse. */
function inCatalogueUnit({ dose, doseUnit }: WrittenDose): Pick<NamedProduct, 'dose' | 'doseUnit'> {
  const unit = DOSE_UNITS.find((each) => each.toLowerCase() === doseUnit);
  return unit ? { dose, doseUnit: unit } : { dose: Number.NaN, doseUnit: 'mg' };
}

/** What is left of a title without its doses, and without the punctuation that stood round them. */
function nameIn(written: string): string {
  const name = written
    .replace(DOSE, ' ')
    .replace(/[([“"][\s\p{P}+|]*[)\]”"]/gu, ' ')
    .replace(/\s+/g, ' ')
    .replace(/(?:\s?[,|:]|\s[/+\p{Pd}])+(?=\s?(?:[,|:)]|$))/gu, '')
    .replace(/^[\s\p{Pd},|:/]+|[\s\p{Pd},|:/(]+$/gu, '')
    .replace(/\(\s/g, '(')
    .replace(/\s([,)])/g, '$1');
  return name.includes('(') ? name : name.replaceAll(')', '').trim();
}

/** Words after the dose may be part of the name, or a brand, a colour or a sale. */
function wordsAfterDose(written: string): string {
  const pieces = written.replace(DOSE, '\n').split('\n');
  const [before = '', after = ''] = [pieces[0], pieces.at(-1)];
  if (readProductText(before).words.length === 0) return '';
  const saysMore = readProductText(after).words.some((word) => !DAC.has(word) && !BLEND.test(word));
  return saysMore ? nameIn(after).replace(/^\((.*)\)$/, '$1') : '';
}
