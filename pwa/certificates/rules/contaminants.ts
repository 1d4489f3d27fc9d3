import { agreed, type Field } from './fields.ts';
import { textOf } from './layout.ts';
import { markOf, rowOf, type Row } from './rows.ts';

/** A test whose result is kept as the lab's own words. */
export interface Finding {
  text: string | null;
  mark: Row['mark'];
}

const ENDOTOXIN_LEVEL = /^[<>≤]? ?\d[\d.,]* ?(?:EU|IU)(?: ?\/ ?\w+)?/i;
const METAL_LEVEL = /^[<≤]? ?\d[\d.,]* ?(?:ppm|ppb|[mμu]g ?\/ ?k?g)/i;
const ABSENT = /^(?:not detected|none detected|non-?detect\w*|n\.?d\.?$|negative|absent|below |< ?lo[dq])/i;

export function endotoxinOf(fields: Field[]): Finding {
  return findingOf(fields, 'endotoxin', ENDOTOXIN_LEVEL);
}

export function metalsOf(fields: Field[]): Finding {
  const together = findingOf(fields, 'metals', METAL_LEVEL);
  const elements = fields.filter(({ kind }) => kind === 'metal');
  const each = elements.map((field) => findingOf([field], 'metal', METAL_LEVEL));
  if (together.text || each.length === 0 || each.some(({ text }) => !text)) return together;
  const names = elements.map(({ words }) => words.replace(/ .*/, ''));
  const same = agreed(each.map(({ text }) => text));
  const marks = each.map(({ mark }) => mark);
  return {
    text: same
      ? `${same} (${names.join(', ')})`
      : each.map(({ text }, index) => `${names[index]} ${text}`).join('; '),
    mark: marks.includes('failed') ? 'failed' : marks.includes(undefined) ? undefined : 'passed',
  };
}

function findingOf(fields: Field[], kind: 'endotoxin' | 'metals' | 'metal', level: RegExp): Finding {
  const isValue = (text: string): boolean => level.test(text) || ABSENT.test(text);
  const rows = fields
    .filter((field) => field.kind === kind)
    .flatMap((field) => {
      const row = rowOf(field, isValue);
      const values = row.values.map(({ text }) => text.replace(/^(?:pass|fail)\w* - |\*+$/gi, ''));
      const unit = /EU ?\/ ?\w+|pp[mb]/i.exec(row.unitWords)?.[0];
      const texts = values.map((text) => (unit && /^[<≤]? ?[\d.,]+$/.test(text) ? `${text} ${unit}` : text));
      if (!row.mark && !texts.some((text) => isValue(text) || markOf(text))) return sectionOf(field, isValue);
      // Outside a column of results, "≤ 0.05 EU/mL" is the limit that it was tested to.
      const isLimit = (text: string): boolean =>
        !row.isResult && (text.startsWith('≤') || /threshold/i.test(field.words));
      const found = texts.filter((text) => isValue(text) && !isLimit(text));
      return { text: agreed(found), mark: row.mark ?? agreed(values.flatMap((text) => markOf(text) ?? [])) };
    });
  const marks = rows.flatMap(({ mark }) => mark ?? []);
  const mark = marks.includes('failed') ? 'failed' : marks[0];
  const texts = [...new Set(rows.flatMap(({ text }) => text ?? []))];
  return { text: texts.join('; ') || (mark ? { passed: 'Pass', failed: 'Fail' }[mark] : null), mark };
}

/** A test's name as a heading, with lines such as "Value: <2 EU/mL" and "Result: Pass" under it. */
function sectionOf(
  { page, line, cell }: Field,
  isValue: (text: string) => boolean,
): { text?: string; mark: Row['mark'] }[] {
  const start = page.indexOf(line) + 1;
  const findings = [];
  for (const below of page.slice(start, start + 4)) {
    const [, name, value = ''] =
      /^((?:\w+ )?(?:value|result)|replicate \d|\w* ?limit|method) ?:? (.*)$/i.exec(textOf(below)) ?? [];
    if (!name || (below[0]?.y ?? 0) - cell.y > 8 * cell.size) break;
    if (/limit|method/i.test(name)) continue;
    const mark = markOf(below.at(-1)?.text ?? '') ?? markOf(value);
    findings.push({ text: isValue(value) && !mark ? value : undefined, mark });
  }
  return findings;
}
