import { expect, test } from 'vitest';
import { z } from 'zod';
import { envelopeSchema } from '#shared-types/commands/command.ts';
import { LOGGED_COMMANDS } from '#shared-types/commands/registry.ts';
import { ROW_SCHEMAS } from '#shared-types/commands/tables.ts';
import {
  pullReply,
  pullRequest,
  pushReply,
  pushRequest,
  returnLogReply,
  returnLogRequest,
} from '#shared-types/sync/protocol.ts';

type JsonSchema = z.core.JSONSchema.BaseSchema;

/** A schema's fields and types on one line, with `?` on what may be left out. */
function shapeOf(schema: JsonSchema): string {
  const { properties, required = [], items, type, const: constant, enum: values } = schema;
  const options = schema.anyOf ?? schema.oneOf;
  if (options) return options.map(shapeOf).join(' | ');
  if (properties) {
    const fields = Object.entries(properties).map(
      ([name, field]) => `${name}${required.includes(name) ? '' : '?'}: ${shapeOf(field as JsonSchema)}`,
    );
    return `{ ${fields.join(', ')} }`;
  }
  if (items) return `[${shapeOf(items as JsonSchema)}]`;
  return (
    (values ?? (constant === undefined ? undefined : [constant]))
      ?.map((value) => JSON.stringify(value))
      .join(' | ') ?? String(type ?? 'unknown')
  );
}

test('rule 30: commands, rows and the protocol keep their shapes, because outboxes and logs outlive releases', async () => {
  const schemas: Record<string, z.ZodType> = {
    ...Object.fromEntries([...LOGGED_COMMANDS].map(([name, { input }]) => [name, input])),
    ...ROW_SCHEMAS,
    envelopeSchema,
    pushRequest,
    pushReply,
    pullRequest,
    pullReply,
    returnLogRequest,
    returnLogReply,
  };
  const lines = Object.entries(schemas).map(
    ([name, schema]) =>
      `${name} ${shapeOf(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }))}\n`,
  );
  // A command only ever gains optional inputs. Raise SCHEMA_VERSION, which these shapes hold, with any change to them.
  await expect(lines.sort().join('')).toMatchFileSnapshot('../fixtures/wire-shapes.txt');
});
