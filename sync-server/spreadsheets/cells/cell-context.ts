import { Refusal } from '#shared-types/commands/refusal.ts';
import type { Column } from '#shared-types/spreadsheets/columns.ts';
import type { Conventions } from './conventions.ts';

/** The column and the file's conventions, which decide how a cell is read. */
export interface CellContext {
  /** The field that its column fills. */
  name: string;
  column: Column;
  conventions: Conventions;
  /** Says what was assumed. A column gets one note on each topic. */
  note: (topic: string, message: string) => void;
}

export function invalid(message: string): Refusal {
  return new Refusal('invalid', message);
}
