import { editOf } from '#shared-types/commands/edit.ts';
import { editSettings } from '#shared-types/settings/commands.ts';
import { readSettings } from '#shared-types/settings/read-settings.ts';
import {
  configuredPublicUrl,
  settingsReply,
  type Settings,
  type SettingsFields,
  type SettingsReply,
} from '#shared-types/settings/settings.ts';
import { execute } from '../data/execute.ts';
import { databaseSource } from '../data/rows.ts';
import { HttpError } from '../http/errors.ts';
import { jsonBody } from '../http/request-body.ts';
import { route, type Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import { NO_RETRIES, StoreClient } from '../woocommerce/client/store-client.ts';
import { STORE_FAILED } from '../woocommerce/client/store-failure.ts';
import type { StorePoller } from '../woocommerce/polling/poller.ts';
import { checkStoreTakes } from '../woocommerce/write-back/check-store.ts';
import { endBackOff } from '../woocommerce/write-back/queue.ts';
import { requestBody } from './request-fields.ts';

export function settingsRoutes(services: Services, poller: StorePoller): Route[] {
  return [
    route('GET /api/settings', {
      access: 'owner',
      id: 'getSettings',
      summary: "Read the shop's settings",
      reply: settingsReply,
      handle: async () => present(await readSettings(databaseSource(services.db))),
    }),

    route('PUT /api/settings', {
      access: 'owner',
      id: 'updateSettings',
      summary: 'Change settings',
      description:
        'Switching on `storeNotes`, or choosing a `storeStatusWhenPacked`, first asks a connected store whether it would take those writes.',
      body: jsonBody(requestBody(settingsReply.partial().shape)),
      reply: settingsReply,
      errors: {
        409: "The store's key is read-only (`read_only_key`), or the environment sets the public URL (`set_by_environment`)",
        ...STORE_FAILED,
      },
      async handle(ctx, { body }) {
        const was = present(await readSettings(databaseSource(services.db)));
        const { changes } = editOf<SettingsReply>({ ...was, id: '' }, body);
        const connection = await poller.connection.read();
        if (connection && (changes.storeNotes || changes.storeStatusWhenPacked)) {
          const client = new StoreClient(connection, poller.interruption, NO_RETRIES);
          await checkStoreTakes(client, changes.storeStatusWhenPacked ?? '');
        }
        return execute(services, ctx.state.author, async (writer) => {
          const stored = await readSettings(writer.rows);
          if (stored.fixedPublicUrl && changes.publicUrl !== undefined)
            throw new HttpError(409, 'set_by_environment', FIXED_URL, 'publicUrl');
          await writer.run(
            editSettings,
            editOf<SettingsFields>(stored, { ...body, publicUrl: changes.publicUrl }),
          );
          await endBackOff(writer.trx);
          return present(await readSettings(writer.rows));
        });
      },
    }),
  ];
}

const FIXED_URL = 'This is set by PUBLIC_URL on the server, and can be changed only there';

function present(settings: Settings): SettingsReply {
  return settingsReply.parse({ ...settings, publicUrl: configuredPublicUrl(settings) });
}
