export type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

export function isField(target: EventTarget | null): target is Field {
  return (
    target instanceof HTMLElement &&
    target.matches('textarea, select, input:not([type=checkbox], [type=radio], [type=file])')
  );
}

/** Whether a field holds its keys as they were typed, as a date or a list does not. */
export function isTextField(target: EventTarget | null): target is HTMLInputElement | HTMLTextAreaElement {
  return isField(target) && !target.matches('select, [type=date], [readonly]');
}

/** Sets a field as typing would. */
export function fill(field: Field, value: string): void {
  if (field.value === value) return;
  // React watches the element's own setter, and would take a change made through it for one of its own.
  Reflect.set(Object.getPrototypeOf(field) as object, 'value', value, field);
  field.dispatchEvent(new Event(field instanceof HTMLSelectElement ? 'change' : 'input', { bubbles: true }));
}

/** A character, and the field as it was before it. */
export interface Keystroke {
  character: string;
  field?: Field;
  value: string;
  selection: (number | null)[];
}

export function keystrokeIn(target: EventTarget | null, character: string): Keystroke {
  if (!isField(target)) return { character, value: '', selection: [] };
  const selection = 'selectionStart' in target ? [target.selectionStart, target.selectionEnd] : [];
  return { character, field: target, value: target.value, selection };
}

/**
 * Keys are recognised as a scan only at its end, when they are already in a field. This removes them. In mid-scan the
 * page may have moved the focus or set the field, as a saved form does, and what it set stays.
 */
export function untype(keystrokes: Keystroke[]): void {
  for (const field of new Set(keystrokes.flatMap((each) => each.field ?? []))) {
    const own = keystrokes.filter((each) => each.field === field);
    const isStillThere = (_: Keystroke, from: number): boolean =>
      comparable(field.value).includes(comparable(textOf(own.slice(from))));
    const before = isTextField(field) ? own.find(isStillThere) : own[0];
    if (!before) continue;
    fill(field, before.value);
    const [from = null, to = null] = before.selection;
    if (from !== null && 'setSelectionRange' in field) field.setSelectionRange(from, to);
  }
}

export function textOf(keystrokes: Keystroke[]): string {
  return keystrokes.map(({ character }) => character).join('');
}

/** Fields drop control characters, and some trim or capitalise. */
function comparable(text: string): string {
  return text.replace(/[\p{Cc}\s]/gu, '').toUpperCase();
}
