import { useContext, useSyncExternalStore } from 'react';
import { z } from 'zod';
import { TypistContext } from './typist.ts';

export const typedText = z.object({
  title: z.string(),
  lines: z.array(z.string()),
  author: z.string().optional(),
});

/** What a form held, as a person would read it. */
export type TypedText = z.infer<typeof typedText>;

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const WITH_TEXT =
  'select, textarea:not([readonly]), input:not([readonly], [type=password], [type=file], [type=checkbox], [type=radio])';

export function typedTextOf(form: HTMLElement): TypedText {
  const heading = form.closest('[role="dialog"]')?.querySelector('h2')?.textContent;
  const lines = [...form.querySelectorAll<Control>(WITH_TEXT)]
    .filter(({ value }) => value.trim() !== '')
    .map((control) => {
      const label = control.getAttribute('aria-label') ?? control.labels?.[0]?.textContent ?? control.name;
      const shown = control instanceof HTMLSelectElement ? control.selectedOptions[0]?.text : control.value;
      return `${label.replace(/\s*\*$/, '')}: ${shown}`;
    });
  return { title: heading ? `“${heading}”` : 'A form', lines, author: form.dataset.author };
}

let lost: TypedText[] = [];
const listeners = new Set<() => void>();

function setLost(texts: TypedText[]): void {
  lost = texts;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function keepLostForms(texts: TypedText[]): void {
  const filled = texts.filter(({ lines }) => lines.length > 0);
  if (filled.length > 0) setLost([...lost, ...filled]);
}

export function forgetLostForm(text: TypedText): void {
  setLost(lost.filter((other) => other !== text));
}

/** The forms that closed unsaved, until each is dismissed. One that this person may not read waits for its author. */
export function useLostForms(): TypedText[] {
  const { name, isOwner } = useContext(TypistContext);
  return useSyncExternalStore(subscribe, () => lost).filter(({ author }) => isOwner || author === name);
}
