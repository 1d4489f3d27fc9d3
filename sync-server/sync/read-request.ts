import type { Context } from 'koa';
import { z } from 'zod';
import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import { SCHEMA_VERSION } from '#shared-types/sync/protocol.ts';
import { readJson } from '../http/body.ts';
import { HttpError } from '../http/errors.ts';

const ofThisSchema = z.object({ schema: z.literal(SCHEMA_VERSION) });

/** An app of another release is told to update before anything else in its request is looked at. */
export async function readSyncRequest<Schema extends z.ZodType>(
  ctx: Pick<Context, 'req' | 'request'>,
  schema: Schema,
  maxBytes?: number,
): Promise<z.output<Schema>> {
  const body = await readJson(ctx, maxBytes);
  if (!ofThisSchema.safeParse(body).success)
    throw new HttpError(
      409,
      'update_needed',
      'This app is of another release than the server. Update it. Its unsent work is kept.',
    );
  return parseOrRefuse(schema, body);
}
