import { remediesFor } from '#pwa/features/attention/remedies.ts';
import type { TestTablet } from './test-tablet.ts';

/** Taps the one button under the bell that has this label. */
export async function answer(tablet: TestTablet, label: string | RegExp) {
  const offered = (await tablet.rows('attentionItems')).flatMap((item) => remediesFor([item]));
  const [remedy, another] = offered.filter((each) =>
    typeof label === 'string' ? each.label === label : label.test(each.label),
  );
  if (!remedy || another)
    throw new Error(`Not one “${label}” among: ${offered.map((each) => each.label).join('; ')}`);
  await remedy.apply(tablet, false);
}
