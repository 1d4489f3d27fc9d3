import { errorReply } from '#shared-types/sync/protocol.ts';
import manifest from '../../../package.json' with { type: 'json' };
import { access } from './areas/access.ts';
import { batches, peptides } from './areas/catalogue.ts';
import { inventory } from './areas/inventory.ts';
import { orders } from './areas/orders.ts';
import { recalls } from './areas/recalls.ts';
import { backups, server } from './areas/server.ts';
import { spreadsheets } from './areas/spreadsheets.ts';
import { storeConnection, storeOrders } from './areas/store.ts';
import { sync } from './areas/sync.ts';
import { verification } from './areas/verification.ts';
import { describeOperation } from './describe-operation.ts';
import { jsonSchemaOf } from './json-schema.ts';
import type { Area } from './operation.ts';

const AREAS: Area[] = [
  verification,
  peptides,
  batches,
  recalls,
  orders,
  storeOrders,
  storeConnection,
  inventory,
  spreadsheets,
  backups,
  access,
  sync,
  server,
];

const CONVENTIONS = [
  'Lists are bare arrays, and are whole unless `page` or `per_page` is given.',
  'A PUT changes only the fields that it names.',
  'Dates are calendar dates, `YYYY-MM-DD`. A number or a flag may also be sent as text.',
  'A request that is refused saves nothing.',
].join(' ');

export function openApiDocument(): object {
  const named = [
    ['Error', errorReply] as const,
    ...AREAS.flatMap(({ schemas = {} }) => Object.entries(schemas)),
  ];
  const names = new Map(named.map(([name, schema]) => [schema, name]));
  const paths: Record<string, object> = {};
  for (const area of AREAS) {
    for (const [route, operation] of Object.entries(area.operations)) {
      const [method, path] = route.split(' ') as [string, string];
      paths[path] = {
        ...paths[path],
        [method.toLowerCase()]: describeOperation(path, operation, area.name, names),
      };
    }
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Batch Tracker', version: manifest.version, description: CONVENTIONS },
    servers: [{ url: '/' }],
    security: [{ cookie: [] }, { token: [] }],
    tags: AREAS.map(({ name, description }) => ({ name, description })),
    paths,
    components: {
      securitySchemes: {
        cookie: {
          type: 'apiKey',
          in: 'cookie',
          name: 'batch_tracker_session',
          description: 'Set by signing in',
        },
        token: { type: 'http', scheme: 'bearer', description: 'Given to a caller that signs in as a device' },
      },
      schemas: Object.fromEntries(
        named.map(([name, schema]) => [name, jsonSchemaOf(schema, 'output', names, true)]),
      ),
    },
  };
}
