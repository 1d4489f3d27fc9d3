const DIRECTION_CONTROLS = /\p{Bidi_Control}/gu;
/** The blocks of Hebrew, Arabic and the other scripts that run from right to left. */
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/**
 * A name made safe to stand in a line of other text: it can neither turn that text round nor draw a number into
 * its own right-to-left run. Other names come back as they are.
 */
export function isolated(name: string): string {
  const text = name.replace(DIRECTION_CONTROLS, '');
  return RIGHT_TO_LEFT.test(text) ? `\u2068${withDosesWhole(text)}\u2069` : text;
}

/** After a right-to-left word, the 5 of "5mg" would join that word and leave its unit. A left-to-right mark prevents it. */
export function withDosesWhole(text: string): string {
  return text.replace(/(?<![\w.,])(?=\d[\d.,]* ?[a-z])/gi, '\u200e');
}
