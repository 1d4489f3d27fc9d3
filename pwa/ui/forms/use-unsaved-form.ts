import { useEffectEvent, useLayoutEffect, type RefObject } from 'react';
import { useToasts } from '../toasts.tsx';
import { keepLostForms, typedTextOf } from './typed-text.ts';

const discarded = new WeakSet<Element>();
let tapped: Node | undefined;

/** The person has chosen to leave them. */
export function discardForms(forms: Element[]): void {
  for (const form of forms) discarded.add(form);
}

function noteTap({ target }: Event): void {
  tapped = target as Node;
  setTimeout(() => (tapped = undefined));
}

/**
 * Keeps the text of a filled form that is taken off the page by anything but its own save or buttons, such as a
 * deletion on another device, and says so.
 */
export function useUnsavedForm(ref: RefObject<HTMLElement | null>, isTakenCareOf: () => boolean): void {
  const toasts = useToasts();
  const isOwnSave = useEffectEvent(isTakenCareOf);
  // A layout effect ends while the form is still in the document.
  useLayoutEffect(() => {
    const form = ref.current;
    if (!form) return undefined;
    const frame = form.closest('[role="dialog"]') ?? form;
    frame.addEventListener('click', noteTap, true);
    return () => {
      frame.removeEventListener('click', noteTap, true);
      const isMeant = isOwnSave() || discarded.has(form) || frame.contains(tapped ?? null);
      if (isMeant || !form.hasAttribute('data-unsaved')) return;
      const text = typedTextOf(form);
      keepLostForms([text]);
      const where = text.lines.length > 0 ? ' What it held is at the top of the page.' : '';
      toasts.error(`${text.title} closed before it was saved.${where}`, { title: 'Not saved' });
    };
  }, [ref, toasts]);
}
