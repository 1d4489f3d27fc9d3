import { z } from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { route, type Route } from '../http/route.ts';
import { describeOperation } from './describe-operation.ts';
import { jsonSchemaOf } from './json-schema.ts';

/** A heading of the document, and the routes under it. */
export interface ApiSection {
  name: string;
  description: string;
  /** Schemas that the document names, and refers to wherever they are used. */
  schemas?: Record<string, z.ZodType>;
  routes: Route[];
}

const CONVENTIONS = [
  'Lists are bare arrays, and are whole unless `page` or `per_page` is given.',
  'A PUT changes only the fields that it names.',
  'Dates are calendar dates, `YYYY-MM-DD`. A number or a flag may also be sent as text.',
  'A request that is refused saves nothing.',
].join(' ');

const documentReply = z.looseObject({ openapi: z.string() });

export function documentRoute(sections: () => ApiSection[]): Route {
  let document: z.infer<typeof documentReply> | undefined;
  return route('GET /api/openapi.json', {
    access: 'staff',
    id: 'getOpenApiDocument',
    summary: 'Get this document',
    reply: documentReply,
    handle: () => (document ??= openApiDocument(sections())),
  });
}

function openApiDocument(sections: ApiSection[]): z.infer<typeof documentReply> {
  const named = sections.flatMap(({ schemas = {} }) => Object.entries(schemas));
  const names = new Map(named.map(([name, schema]) => [schema, name]));
  const paths: Record<string, object> = {};
  for (const { name, routes } of sections) {
    for (const { method, path: pattern, access, operation } of routes) {
      if (!operation) continue;
      const path = String(pattern).replace(/[:*](\w+)/g, '{$1}');
      const described = { tags: [name], ...describeOperation(path, access, operation, names) };
      paths[path] = { ...paths[path], [method.toLowerCase()]: described };
    }
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Batch Tracker', version: manifest.version, description: CONVENTIONS },
    servers: [{ url: '/' }],
    security: [{ cookie: [] }, { token: [] }],
    tags: sections.map(({ name, description }) => ({ name, description })),
    paths,
    components: {
      securitySchemes: {
        cookie: {
          type: 'apiKey',
          in: 'cookie',
          name: 'batch_tracker_session',
          description: 'Set by signing in',
        },
        token: {
          type: 'http',
          scheme: 'bearer',
          description: 'Given to a caller that signs in as a device',
        },
      },
      schemas: Object.fromEntries(
        named.map(([name, schema]) => [name, jsonSchemaOf(schema, 'output', names, true)]),
      ),
    },
  };
}
