import type { RouterContext } from '@koa/router';
import type { z } from 'zod';
import { parseOrRefuse, Refusal } from '#shared-types/commands/refusal.ts';
import type { FileRule } from '#shared-types/files/file-rules.ts';
import { FILL_IN_REQUIRED } from '#shared-types/values/words.ts';
import { readJson } from './body.ts';
import { readForm, type Form } from './uploads.ts';

/** How a route reads its request's body, and how the OpenAPI document describes it. */
export interface RequestBody<Value> {
  /** Its fields, or the media type of bytes that are taken as they come. */
  schema: z.ZodObject | `${string}/${string}`;
  /** Stricter schemas that the command applies afterwards, by field. The document takes its bounds from them. */
  rules?: z.ZodRawShape;
  required?: string[];
  /** The whole body may be left out. */
  isOptional?: boolean;
  /** A body with file fields is multipart, and may be JSON when it holds no file. */
  files?: Record<string, { description: string }>;
  read(ctx: RouterContext<object>): Promise<Value>;
}

interface BodyOptions<Field extends string> extends Pick<RequestBody<never>, 'rules' | 'isOptional'> {
  required?: Field[];
  /** The refusal when a required field is blank. */
  whenMissing?: string;
}

type With<Body, Field extends keyof Body> = Body & { [Name in Field]-?: NonNullable<Body[Name]> };

export function jsonBody<Schema extends z.ZodObject, Field extends keyof z.output<Schema> & string = never>(
  schema: Schema,
  options: BodyOptions<Field> = {},
): RequestBody<With<z.output<Schema>, Field>> {
  return { schema, ...options, read: async (ctx) => parseFields(schema, await readJson(ctx), options) };
}

export function formBody<
  Schema extends z.ZodObject,
  FileField extends string,
  Field extends keyof z.output<Schema> & string = never,
>(
  schema: Schema,
  options: BodyOptions<Field> & { files: Record<FileField, FileRule> },
): RequestBody<Form<FileField, With<z.output<Schema>, Field>>> {
  return {
    schema,
    ...options,
    async read(ctx) {
      const { fields, files } = await readForm(ctx, options.files);
      return { fields: parseFields(schema, fields, options), files };
    },
  };
}

function parseFields<Schema extends z.ZodObject, Field extends keyof z.output<Schema> & string>(
  schema: Schema,
  given: unknown,
  { required = [], whenMissing = FILL_IN_REQUIRED }: BodyOptions<Field>,
): With<z.output<Schema>, Field> {
  const body = parseOrRefuse(schema, given);
  const missing = required.find((field) => String(body[field] ?? '').trim() === '');
  if (missing) throw new Refusal('invalid', whenMissing, missing);
  return body as With<z.output<Schema>, Field>;
}
