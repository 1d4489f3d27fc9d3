import { LINE_END_MS, readWedgeKeys } from './wedge-keys.ts';

/** `target` had the focus during the scan. */
export type WedgeListener = (text: string, target: EventTarget | null) => void;

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

/** Catches what a USB or Bluetooth scanner types anywhere on the page. Returns the function that stops it. */
export function listenForWedge(onScan: WedgeListener): () => void {
  const meaningOf = readWedgeKeys();
  let start: { target: EventTarget | null; restore?(): void } = { target: null };
  let isStopped = false;

  function onKeyDown(event: KeyboardEvent): void {
    // Autofill sends a keydown that names no key.
    if (!event.key) return;
    const { target } = event;
    const meaning = meaningOf(event);
    if (isStopped && meaning.kind !== 'line-feed') return;
    // The page may move the focus in mid-scan, as a form does once it is saved.
    if (meaning.kind === 'first' || (meaning.kind === 'next' && target !== start.target))
      start = { target, restore: isField(target) ? remember(target) : undefined };
    // A space would press a button, and a slash or a Ctrl key would work the browser.
    if (meaning.kind === 'next' && (event.ctrlKey ? !event.altKey : !isField(target))) event.preventDefault();
    if (meaning.kind !== 'scan' && meaning.kind !== 'line-feed') return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (meaning.kind !== 'scan') return;
    // A page that has just moved on has set that field itself, perhaps from the scan before.
    if (target === start.target) start.restore?.();
    onScan(meaning.text, start.target);
  }

  addEventListener('keydown', onKeyDown, true);
  return () => {
    isStopped = true;
    // A scan may be what stopped it, with its LF still to come.
    setTimeout(() => removeEventListener('keydown', onKeyDown, true), LINE_END_MS);
  };
}

function isField(target: EventTarget | null): target is Field {
  return (
    target instanceof HTMLElement &&
    target.matches('textarea, select, input:not([type=checkbox], [type=radio], [type=file])')
  );
}

/** A scan is known for one only at its end, when its text is in the field already. This takes it out again. */
function remember(field: Field): () => void {
  const { value } = field;
  const selection = 'selectionStart' in field ? [field.selectionStart, field.selectionEnd] : [];
  return () => {
    if (field.value === value) return;
    // React watches the element's own setter, and would take a change made through it for one of its own.
    Reflect.set(Object.getPrototypeOf(field) as object, 'value', value, field);
    field.dispatchEvent(
      new Event(field instanceof HTMLSelectElement ? 'change' : 'input', { bubbles: true }),
    );
    const [from = null, to = null] = selection;
    if (from !== null && 'setSelectionRange' in field) field.setSelectionRange(from, to);
  };
}
