import { useContext, useEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { TypistContext } from './typist.ts';
import type { SubmitState } from './use-submit.ts';
import { useUnsavedForm } from './use-unsaved-form.ts';

interface FormElementProps {
  state: SubmitState;
  isDirty?: boolean;
  className?: string;
  children: ReactNode;
}

/** A form that submits through `useSubmit`, brings the first field at fault into view, and never goes unsaved in silence. */
export function FormElement({ state, isDirty, className, children }: FormElementProps): ReactElement {
  const element = useRef<HTMLFormElement>(null);
  // Whoever opened it, since it may close because another person has signed in.
  const [author] = useState(useContext(TypistContext).name);
  useUnsavedForm(element, state.isTakenCareOf);
  const wasSubmitted = useRef(false);
  useEffect(() => {
    if (state.isBusy() || !wasSubmitted.current) return;
    wasSubmitted.current = false;
    const field = element.current?.querySelector<HTMLElement>('[aria-invalid="true"]');
    field?.focus();
    field?.scrollIntoView({ block: 'center' });
  });
  return (
    <form
      ref={element}
      noValidate
      className={className}
      data-unsaved={isDirty ? '' : undefined}
      data-author={author}
      onSubmit={(event) => {
        event.preventDefault();
        // React bubbles events out of portals, so a dialog's submit would reach a form around it.
        event.stopPropagation();
        wasSubmitted.current = true;
        state.submit();
      }}
    >
      {children}
    </form>
  );
}

/** Found in the DOM, so that typing has no list to keep up to date. */
export function unsavedForms(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>('[data-unsaved]')];
}

export function hasUnsavedForm(): boolean {
  return unsavedForms().length > 0;
}
