import { expect } from 'vitest';
import { z } from 'zod';
import type { ApiClient } from './api-client.ts';

type Content = Record<string, { schema?: object }>;

interface DocumentedOperation {
  operationId: string;
  security?: unknown[];
  requestBody?: { content: Content };
  responses: Record<string, { content?: Content } | undefined>;
}

/** The OpenAPI document that a server serves, and a client that holds the server to it. */
export async function readApiDocument(api: ApiClient) {
  const { text } = await api.get('/api/openapi.json');
  // Zod follows references only into `$defs`.
  const { paths, components } = JSON.parse(text.replaceAll('#/components/schemas/', '#/$defs/'));
  const operations = new Map(
    Object.entries<Record<string, DocumentedOperation>>(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(
        ([method, operation]) => [`${method.toUpperCase()} ${path}`, operation] as const,
      ),
    ),
  );

  function faultsOf(value: unknown, content: Content | undefined) {
    const schema = content?.['application/json']?.schema;
    if (!schema) return ['No JSON is documented'];
    return z.fromJSONSchema({ ...schema, $defs: components.schemas }).safeParse(value).error?.issues ?? [];
  }

  /** Calls a route, and checks that its status and reply are documented. `at` fills the path's parameter. */
  async function attempt(
    route: string,
    { at = 'unknown', body = undefined as unknown, client = api, headers = {} } = {},
  ) {
    const [method, path] = route.split(' ') as [string, string];
    const reply = await client.send(method, path.replace(/\{\w+\}/, at), body, headers);
    const documented = operations.get(route.replace(/\?.*/, ''))?.responses[reply.status];
    expect(documented, `${route} answered ${reply.status}: ${reply.text.slice(0, 200)}`).toBeDefined();
    if (reply.body !== undefined) expect(faultsOf(reply.body, documented?.content), route).toEqual([]);
    else if (documented?.content)
      expect(documented.content, route).toHaveProperty([reply.headers.get('Content-Type')!.split(';')[0]!]);
    return reply;
  }

  /** Like `attempt`, for a call that must succeed, with a request that the document allows. */
  async function call(route: string, options: Parameters<typeof attempt>[1] = {}) {
    const reply = await attempt(route, options);
    expect(reply.status, `${route}: ${reply.text.slice(0, 200)}`).toBeLessThan(300);
    const key = route.replace(/\?.*/, '');
    if (options.body?.constructor === Object)
      expect(faultsOf(options.body, operations.get(key)?.requestBody?.content), route).toEqual([]);
    return reply.body;
  }

  return { operations, attempt, call };
}
