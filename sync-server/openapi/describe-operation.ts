import { z } from 'zod';
import { errorReply } from '#shared-types/sync/protocol.ts';
import type { RequestBody } from '../http/request-body.ts';
import type { Access, Operation } from '../http/route.ts';
import { jsonSchemaOf, requestSchemaOf, type SchemaNames } from './json-schema.ts';

const SUCCESSES = { 200: 'OK', 201: 'Created', 204: 'Done, with no content' };

/** An OpenAPI Operation Object. */
export function describeOperation(
  path: string,
  access: Access,
  operation: Operation,
  names: SchemaNames,
): object {
  const { id, summary, description, params, query, headers, body, status = 200, reply, refusal } = operation;
  const pathNames = Array.from(path.matchAll(/\{(\w+)\}/g), ([, name]) => String(name));
  const inPath = z.object(Object.fromEntries(pathNames.map((name) => [name, params?.[name] ?? z.string()])));
  const needsSession = access !== 'public' && access !== 'any-site';
  const errors = {
    ...((body ?? query) && {
      400: 'The request is not valid. `field` names the field at fault, if there is one',
    }),
    ...(needsSession && { 401: 'There is no session, its device was revoked, or its person is disabled' }),
    ...(access === 'owner' && { 403: 'The caller is a packer' }),
    ...(pathNames.length > 0 && { 404: 'There is no such record' }),
    ...(body && { 413: 'The body, or a file in it, is too large' }),
    503: 'The server cannot reach its database',
    ...operation.errors,
  };
  const failures = Object.entries(errors).map(
    ([code, when]) =>
      [
        code,
        { description: when, content: contentOf((code === '400' && refusal) || errorReply, names) },
      ] as const,
  );
  return {
    operationId: id,
    summary,
    description,
    security: needsSession ? undefined : [],
    parameters: [
      ...parametersOf('path', inPath),
      ...parametersOf('query', query),
      ...parametersOf('header', headers),
    ],
    requestBody: body && { required: !body.isOptional, content: bodyContentOf(body, names) },
    responses: {
      [status]: { description: SUCCESSES[status], content: reply && contentOf(reply, names) },
      ...Object.fromEntries(failures),
    },
  };
}

function parametersOf(location: string, schema: z.ZodObject | undefined): object[] {
  if (!schema) return [];
  const { properties = {}, required = [] } = jsonSchemaOf(requestSchemaOf(schema), 'output', new Map());
  return Object.entries(properties).map(([name, property]) => ({
    name,
    in: location,
    required: required.includes(name),
    schema: property,
  }));
}

function contentOf(schema: z.ZodType | string, names: SchemaNames): object {
  if (typeof schema === 'string') return { [schema]: {} };
  return { 'application/json': { schema: jsonSchemaOf(schema, 'output', names) } };
}

function bodyContentOf(body: RequestBody<unknown>, names: SchemaNames): object {
  const { rules, required, files } = body;
  if (typeof body.schema === 'string') return { [body.schema]: {} };
  const schema = jsonSchemaOf(requestSchemaOf(body.schema, rules, required), 'input', names);
  const asJson = { 'application/json': { schema } };
  if (!files) return asJson;

  const properties = { ...schema.properties };
  for (const [name, { description }] of Object.entries(files))
    properties[name] = { type: 'string', contentMediaType: 'application/octet-stream', description };
  return {
    'multipart/form-data': { schema: { ...schema, properties, required } },
    ...(!required?.some((name) => name in files) && asJson),
  };
}
