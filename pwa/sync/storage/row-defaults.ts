import { BATCH_DEFAULTS } from '#shared-types/batches/batch-fields.ts';
import type { Row, TableName } from '#shared-types/commands/tables.ts';
import { NO_PRODUCT_LIMITS } from '#shared-types/lab-reports/limits.ts';
import { DEFAULT_SETTINGS } from '#shared-types/settings/settings.ts';

/** A row that was pulled before a field was added lacks it until the next pull. */
const ROW_DEFAULTS: { [Table in TableName]?: Partial<Row<Table>> } = {
  batches: { ...BATCH_DEFAULTS, returnedQuantity: 0, writtenOffQuantity: 0, wasReleased: false },
  inventoryItems: { lastCountedAt: null },
  allocations: { restocked: 0, writtenOff: 0, packedBy: '' },
  movements: { madeBy: '' },
  peptides: { ...NO_PRODUCT_LIMITS, slug: '' },
  orders: { writeBack: null },
  settings: DEFAULT_SETTINGS,
};

export function parseRow<Table extends TableName>(table: Table, json: string): Row<Table> {
  const row = JSON.parse(json) as Record<string, unknown>;
  const defaults: Record<string, unknown> = ROW_DEFAULTS[table] ?? {};
  for (const field in defaults) if (!(field in row)) row[field] = defaults[field];
  return row as Row<Table>;
}
