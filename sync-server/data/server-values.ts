import type { Knex } from 'knex';
import type { z } from 'zod';

/** The store's secrets. A backup can be downloaded to a tablet, so it leaves these out. */
export const SECRET_KEYS = { connection: 'storeConnection', webhook: 'storeWebhookSecret' };

/** Values that stay on the server, such as the password's hash. They never reach a tablet. */
export async function readServerValue<Schema extends z.ZodType>(
  db: Knex,
  key: string,
  schema: Schema,
): Promise<z.output<Schema> | undefined> {
  const row = await db('serverValues').where({ key }).first<{ value: unknown } | undefined>('value');
  return row && schema.parse(row.value);
}

export async function writeServerValue(db: Knex, key: string, value: unknown): Promise<void> {
  await db('serverValues')
    .insert({ key, value: JSON.stringify(value) })
    .onConflict('key')
    .merge();
}
