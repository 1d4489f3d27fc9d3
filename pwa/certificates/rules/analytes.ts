import type { Field } from './fields.ts';
import { partsOfBlend } from './identity.ts';
import { labelOf } from './labels.ts';
import type { Line } from './layout.ts';
import { VIAL } from './tables.ts';

const NAME_THEN_TEST = /^(.{2,30}?),? (?:- )?((?:net )?(?:purity|content|quantity|amount|assay)\b.*)$/i;
const NOT_A_PEPTIDE =
  /water|moisture|salt|tfa|acet|acid|counter|ion\b|excipient|filler|mannitol|sugar|copper|sodium|chlor|nitrogen|solvent|metal|impur|gross|powder|batch|lot|sample|order|inject|label|claim|declared|nominal|expected|stated|theor|target/i;

/** The rows that start with a name in place of a label: "Vial 2 purity", "KPV content", or the product's name alone. */
export function analyteFieldsOf(page: Line[], product: string | null): Field[] {
  const parts = partsOfBlend(product).map((part) => part.toLowerCase());
  const isPart = (name: string): boolean => parts.includes(name.replace(/ ?\(.*/, '').toLowerCase());
  return page.flatMap((line) =>
    line.flatMap((cell, index): Field | [] => {
      if (labelOf(cell.text)?.rest === '') return [];
      const place = { cell, line, page };
      const [, name = '', test = ''] = NAME_THEN_TEST.exec(cell.text) ?? [];
      const label = labelOf(test);
      const isAnalyte =
        label?.kind === 'content' && /^[^:]+$/.test(name) && !NOT_A_PEPTIDE.test(name) && !labelOf(cell.text);
      if (label && (VIAL.test(name) || isPart(name) || isAnalyte))
        return { ...place, ...label, words: `${label.words} (${name})` };
      const isRow = index === 0 && isPart(cell.text);
      return isRow ? { ...place, kind: 'quantity', words: `(${cell.text})`, rest: '' } : [];
    }),
  );
}
