import type { Person } from '#shared-types/access/person.ts';
import { isSame } from '#shared-types/commands/edit.ts';
import type { Row, TableName } from '#shared-types/commands/tables.ts';

/** Who made a command, as history shows it. `deviceId` is null for the server's own work. */
export interface Author {
  deviceId: string | null;
  /** The device's. */
  name: string;
  /** With the role that they had then. Absent from the server's own work. */
  person?: Person;
}

/** What a command did to one row, as its receipt keeps it. */
export interface RowHistory {
  table: TableName;
  id: string;
  /** The old values of the fields that changed. A new row has none. */
  from?: Record<string, unknown>;
  /** Their new values. A new row that is not the command's subject has none: the row itself says it all. */
  to?: Record<string, unknown>;
}

export function historyOf(
  table: TableName,
  before: Row | undefined,
  after: Row,
  subjectId: string | undefined,
): RowHistory {
  if (!before) return after.id === subjectId ? { table, id: after.id, to: after } : { table, id: after.id };
  const changed = Object.keys(after).filter(
    (field) => !isSame(Reflect.get(before, field), Reflect.get(after, field)),
  );
  const valuesIn = (row: Row): Record<string, unknown> =>
    Object.fromEntries(changed.map((field) => [field, Reflect.get(row, field)]));
  return { table, id: after.id, from: valuesIn(before), to: valuesIn(after) };
}
