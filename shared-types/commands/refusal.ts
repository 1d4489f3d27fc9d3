import type { z } from 'zod';

export type RefusalCode = 'invalid' | 'not_found' | 'duplicate_code' | 'duplicate' | 'in_use' | 'changed';

/** Work that is turned down whole, with the reason in words for the person who tried it. */
export class Refusal extends Error {
  readonly code: RefusalCode;
  readonly field: string | undefined;

  constructor(code: RefusalCode, message: string, field?: string) {
    super(message);
    this.code = code;
    this.field = field;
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
  const [issue] = result.error.issues;
  const field = issue?.path.findLast((key) => typeof key === 'string');
  const message = issue?.message ?? 'Invalid input';
  // Our own messages name their field; zod's stock ones do not.
  const isStock = /^(Invalid|Too (big|small)|Unrecognized)/.test(message);
  throw new Refusal('invalid', isStock && field ? `${field}: ${message}` : message, field);
}
