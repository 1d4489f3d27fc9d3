import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import type { SubmitState } from './use-submit.ts';

interface FormElementProps {
  state: SubmitState;
  isDirty?: boolean;
  className?: string;
  children: ReactNode;
}

/** A form that submits through `useSubmit`, and brings the first field at fault into view. */
export function FormElement({ state, isDirty, className, children }: FormElementProps): ReactElement {
  const element = useRef<HTMLFormElement>(null);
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

export function hasUnsavedForm(): boolean {
  return document.querySelector('form[data-unsaved]') !== null;
}
