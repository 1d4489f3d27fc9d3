import { z } from 'zod';
import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import { SCHEMA_VERSION } from '#shared-types/sync/protocol.ts';
import { readJson } from '../http/body.ts';
import { HttpError } from '../http/errors.ts';
import type { RequestBody } from '../http/request-body.ts';

const UPDATE_NEEDED = 'This app is of another release than the server. Update it. Its unsent work is kept.';
const ofThisSchema = z.object({ schema: z.literal(SCHEMA_VERSION) });

/** An app of another release is told to update before anything else in its request is looked at. */
export function syncBody<Schema extends z.ZodObject>(
  schema: Schema,
  maxBytes?: number,
): RequestBody<z.output<Schema>> {
  return {
    schema,
    async read(ctx) {
      const body = await readJson(ctx, maxBytes);
      if (!ofThisSchema.safeParse(body).success) throw new HttpError(409, 'update_needed', UPDATE_NEEDED);
      return parseOrRefuse(schema, body);
    },
  };
}
