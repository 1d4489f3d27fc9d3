import { useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { Warned } from '#shared-types/commands/refusal.ts';
import { useToasts, type ToastOptions } from '../toasts.tsx';
import type { Form } from './use-form.ts';

/** A quicker save goes straight to its result: drawing a wait would only flicker, and delay it. */
const PENDING_SHOWN_AFTER_MS = 200;

export interface Submission {
  form?: Pick<Form<unknown>, 'values' | 'showError'>;
  /** Does the work. `force` is true once the person has seen its warnings and insists. */
  save(force: boolean): Promise<unknown>;
  /** The toast, which shows only after the work is safely stored. */
  success?: string | (ToastOptions & { body: string });
  /** The toast for a failure that does not explain itself. */
  failure: string;
  errorTitle?(error: unknown): string | undefined;
  onSaved?(): void;
  /** Also when a warning stopped the save. */
  onFailed?(): void;
}

export interface SubmitState {
  submit(force?: boolean): void;
  /** For event handlers and effects: true from the tap until the result is on the page. */
  isBusy(): boolean;
  /** What the form holds is being saved, or has been, so it may leave the page. */
  isTakenCareOf(): boolean;
  /** For drawing: the work is taking long enough to say so. */
  isPending: boolean;
  /** A failure that belongs to no field. */
  problem: string | undefined;
  /** Why the person was stopped. It lapses when they change the form. */
  stop: Warned | undefined;
}

/** The one home of pending, errors, warnings and toasts, for dialogs, pages and single buttons alike. */
export function useSubmit(submission: Submission): SubmitState {
  const { form, save, success, failure, errorTitle, onSaved, onFailed } = submission;
  const toasts = useToasts();
  const isBusy = useRef(false);
  const saved = useRef<{ values: unknown }>(undefined);
  const [isPending, setPending] = useState(false);
  const [outcome, setOutcome] = useState<{ values: unknown; problem?: string; stop?: Warned }>();

  async function submit(force: boolean): Promise<void> {
    if (isBusy.current) return;
    isBusy.current = true;
    const timer = setTimeout(() => setPending(true), PENDING_SHOWN_AFTER_MS);
    const end = (show: () => void): void =>
      flushSync(() => {
        clearTimeout(timer);
        setPending(false);
        isBusy.current = false;
        show();
      });
    // The last save's toast must not pass for this one's.
    toasts.clear();
    try {
      await save(force);
    } catch (error) {
      return end(() => showFailure(error));
    }
    end(showSuccess);
  }

  function showSuccess(): void {
    saved.current = { values: form?.values };
    setOutcome({ values: form?.values });
    if (typeof success === 'string') toasts.success(success);
    else if (success) toasts.success(success.body, success);
    onSaved?.();
  }

  function showFailure(error: unknown): void {
    onFailed?.();
    if (error instanceof Warned) return setOutcome({ values: form?.values, stop: error });
    const message = messageOf(error, failure);
    toasts.error(message, { title: errorTitle?.(error) ?? 'Error' });
    setOutcome({ values: form?.values, problem: form?.showError(error) ? undefined : message });
  }

  const current = outcome?.values === form?.values ? outcome : undefined;
  return {
    submit: (force = false) => void submit(force),
    isBusy: () => isBusy.current,
    isTakenCareOf: () =>
      isBusy.current || (saved.current !== undefined && saved.current.values === form?.values),
    isPending,
    problem: current?.problem,
    stop: current?.stop,
  };
}

/** A plain `Error` has a message written for people. Any other, such as a `TypeError`, gets the fallback. */
export function messageOf(error: unknown, fallback: string): string {
  if (error instanceof Error && error.name === 'Error') return error.message;
  console.error(error);
  return fallback;
}
