import { z } from 'zod';
import { errorReply } from '#shared-types/sync/protocol.ts';
import { jsonSchemaOf, requestSchemaOf, type SchemaNames } from './json-schema.ts';
import type { Media, Operation, RequestBody } from './operation.ts';

const JSON_TYPE = 'application/json';
const SUCCESSES: Record<number, string> = { 201: 'Created', 202: 'Accepted', 204: 'Done, with no content' };

/** An OpenAPI Operation Object. */
export function describeOperation(
  path: string,
  operation: Operation,
  tag: string,
  names: SchemaNames,
): object {
  const { id, summary, description, isPublic, body, status = 200, reply } = operation;
  const pathNames = Array.from(path.matchAll(/\{(\w+)\}/g), ([, name]) => String(name));
  const inPath = z.object(
    Object.fromEntries(pathNames.map((name) => [name, operation.path?.[name] ?? z.string()])),
  );
  const failures = Object.entries(errorsOf(operation, pathNames.length > 0)).map(([code, when]) => [
    code,
    { description: when, content: replyContent((code === '400' && operation.refusal) || errorReply, names) },
  ]);
  return {
    operationId: id,
    tags: [tag],
    summary,
    description,
    security: isPublic ? [] : undefined,
    parameters: [
      ...parametersOf('path', inPath),
      ...parametersOf('query', operation.query),
      ...parametersOf('header', operation.headers),
    ],
    requestBody: body && {
      required: !('isOptional' in body && body.isOptional),
      content: bodyContent(body, names),
    },
    responses: {
      [status]: { description: SUCCESSES[status] ?? 'OK', content: reply && replyContent(reply, names) },
      ...(Object.fromEntries(failures) as object),
    },
  };
}

function errorsOf(
  { isPublic, query, body, errors }: Operation,
  namesRecord: boolean,
): Record<string, string> {
  return {
    ...((body ?? query) && {
      400: 'The request is not valid. `field` names the field at fault, if there is one',
    }),
    ...(!isPublic && { 401: 'There is no session, or its device was revoked' }),
    ...(namesRecord && { 404: 'There is no such record' }),
    ...(body && { 413: 'The body, or a file in it, is too large' }),
    503: 'The server cannot reach its database',
    ...errors,
  };
}

function parametersOf(place: string, schema: z.ZodObject | undefined): object[] {
  if (!schema) return [];
  const { properties = {}, required = [] } = jsonSchemaOf(requestSchemaOf({ schema }), 'output', new Map());
  return Object.entries(properties).map(([name, property]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema: property,
  }));
}

function bodyContent(body: RequestBody | Media, names: SchemaNames): object {
  if ('mediaType' in body) return { [body.mediaType]: {} };
  const schema = jsonSchemaOf(requestSchemaOf(body), 'input', names);
  if (!body.files) return { [JSON_TYPE]: { schema } };

  const properties = { ...schema.properties };
  for (const [name, description] of Object.entries(body.files))
    properties[name] = { type: 'string', contentMediaType: 'application/octet-stream', description };
  const needsFile = Object.keys(body.files).some((name) => body.required?.includes(name));
  return {
    'multipart/form-data': { schema: { ...schema, properties, required: body.required } },
    ...(!needsFile && { [JSON_TYPE]: { schema } }),
  };
}

function replyContent(reply: z.ZodType | Media, names: SchemaNames): object {
  return 'mediaType' in reply
    ? { [reply.mediaType]: {} }
    : { [JSON_TYPE]: { schema: jsonSchemaOf(reply, 'output', names) } };
}
