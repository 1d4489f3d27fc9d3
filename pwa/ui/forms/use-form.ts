import { useState } from 'react';
import { isSame } from '#shared-types/commands/edit.ts';
import { Refusal, type FieldErrors } from '#shared-types/commands/refusal.ts';

/** What a field component needs from its form. */
export interface Binding<Value> {
  name: string;
  value: Value;
  error: string | undefined;
  onChange(value: Value): void;
}

export interface Form<Values> {
  values: Values;
  isDirty: boolean;
  bind<Name extends keyof Values & string>(name: Name): Binding<Values[Name]>;
  /** The fault of one line of a list. See `eachLine`. */
  errorAt(name: keyof Values & string, key: string): string | undefined;
  update(changes: Partial<Values>): void;
  reset(values: Values): void;
  /** Shows why a save failed at the fields that it names. False unless they are all this form's. */
  showError(error: unknown): boolean;
}

/** `batches.KEY` is a line of the field `batches`. */
function fieldOf(path: string): string {
  return path.replace(/\..*/, '');
}

/** Holds what is typed. Fields are named as the command's are, so that a refusal finds its field. */
export function useForm<Values extends object>(initial: Values | (() => Values)): Form<Values> {
  const [opened, setOpened] = useState(initial);
  const [values, setValues] = useState(opened);
  const [errors, setErrors] = useState<FieldErrors>({});

  // Each field keeps one handler, so that a keystroke or a save redraws only the fields that it changes.
  const [{ update, handlerOf }] = useState(() => {
    const handlers = new Map<string, (value: unknown) => void>();
    function change(changes: Partial<Values>): void {
      setValues((current) => ({ ...current, ...changes }));
      setErrors((current) =>
        Object.fromEntries(Object.entries(current).filter(([path]) => !(fieldOf(path) in changes))),
      );
    }
    return {
      update: change,
      handlerOf(name: string): (value: unknown) => void {
        const handler = handlers.get(name) ?? ((value) => change({ [name]: value } as Partial<Values>));
        handlers.set(name, handler);
        return handler;
      },
    };
  });

  return {
    values,
    isDirty: (Object.keys(values) as (keyof Values)[]).some(
      (name) => values[name] !== opened[name] && !isSame(values[name], opened[name]),
    ),
    update,
    bind: (name) => ({
      name,
      value: values[name],
      error: errors[name],
      onChange: handlerOf(name),
    }),
    errorAt: (name, key) => errors[`${name}.${key}`],
    reset(next) {
      setOpened(next);
      setValues(next);
      setErrors({});
    },
    showError(error) {
      // The server's refusals name one field.
      const { field, message = '' } = error as { field?: string; message?: string };
      const faults = error instanceof Refusal ? error.faults : field ? { [field]: message } : {};
      setErrors(faults);
      const paths = Object.keys(faults);
      return paths.length > 0 && paths.every((path) => fieldOf(path) in values);
    },
  };
}
