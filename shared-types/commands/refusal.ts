import type { z } from 'zod';

export type RefusalCode =
  'invalid' | 'not_found' | 'duplicate_code' | 'duplicate' | 'in_use' | 'changed' | 'forbidden';

/** What is wrong with each field, by its name. */
export type FieldErrors = Record<string, string>;

/** Work that is turned down whole, with the reason in words for the person who tried it. */
export class Refusal extends Error {
  readonly code: RefusalCode;
  readonly field: string | undefined;
  /** The message tells of one fault. A form shows them all. */
  readonly faults: FieldErrors;

  constructor(code: RefusalCode, message: string, field?: string, faults?: FieldErrors) {
    super(message);
    this.code = code;
    this.field = field;
    this.faults = faults ?? (field === undefined ? {} : { [field]: message });
  }
}

/** A command names a row that this copy has never held. At sync it waits; at entry it is refused. */
export class UnknownRow extends Refusal {
  constructor(noun: string) {
    super('not_found', `${noun} not found`);
  }
}

/** Work that was stopped at entry, and goes through if the person insists. */
export class Warned extends Error {
  readonly warnings: string[];
  readonly questions: string[];

  constructor(warnings: string[], questions: string[] = []) {
    super([...warnings, ...questions].join(' '));
    this.warnings = warnings;
    this.questions = questions;
  }
}

export function parseOrRefuse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const found = result.error.issues.map(faultOf);
  const faults: FieldErrors = {};
  for (const { field, message } of found) if (field !== undefined) faults[field] ??= message;
  throw new Refusal('invalid', found[0]?.message ?? 'Invalid input', found[0]?.field, faults);
}

function faultOf({ path, message }: z.core.$ZodIssue): { field: string | undefined; message: string } {
  const field = path.findLast((key) => typeof key === 'string');
  // Our own messages name their field; zod's stock ones do not.
  const isStock = /^(Invalid|Too (big|small)|Unrecognized)/.test(message);
  return { field, message: isStock && field ? `${field}: ${message}` : message };
}
