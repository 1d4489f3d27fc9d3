import type { Knex } from 'knex';
import { z } from 'zod';
import { Refusal } from '#shared-types/commands/refusal.ts';
import {
  storeAddressOf,
  type ConnectionReply,
  type ConnectionRequest,
} from '#shared-types/store/store-connection.ts';
import type { Config } from '../../config.ts';
import { readServerValue, SECRET_KEYS, writeServerValue } from '../../data/server-values.ts';
import { HttpError } from '../../http/errors.ts';
import type { Connection } from '../client/authorize.ts';

const { connection: CONNECTION, webhook: WEBHOOK_SECRET } = SECRET_KEYS;
const storedConnection = z.object({ url: z.string(), key: z.string(), secret: z.string() });

/** The store's address and secrets. The environment wins over what was saved in Settings. */
export class SavedConnection {
  readonly #db: Knex;
  readonly #environment: Config['store'];

  constructor(db: Knex, environment: Config['store']) {
    this.#db = db;
    this.#environment = environment;
  }

  async read(db = this.#db): Promise<Connection | undefined> {
    const { url, key, secret } = this.#environment;
    if (url && key && secret) return { url: storeAddressOf(url), key: key.trim(), secret: secret.trim() };
    return readServerValue(db, CONNECTION, storedConnection);
  }

  async mustRead(): Promise<Connection> {
    const connection = await this.read();
    if (connection) return connection;
    throw new HttpError(409, 'not_connected', 'No store is connected. Connect one under Settings → Store.');
  }

  async webhookSecret(): Promise<string | undefined> {
    return this.#environment.webhookSecret ?? readServerValue(this.#db, WEBHOOK_SECRET, z.string());
  }

  async describe(): Promise<ConnectionReply> {
    const sourceOf = (fixed: unknown, inForce: unknown): ConnectionReply['source'] =>
      fixed ? 'environment' : inForce ? 'settings' : 'none';
    const connection = await this.read();
    return {
      url: connection?.url ?? '',
      source: sourceOf(this.#environment.url, connection),
      webhookSecretSource: sourceOf(this.#environment.webhookSecret, await this.webhookSecret()),
    };
  }

  /** Fills a request's blanks from what is saved, but never for another address. */
  async complete(request: ConnectionRequest): Promise<Connection> {
    const current = await this.read();
    const kept = current?.url === request.url ? current : undefined;
    const part = (field: 'key' | 'secret'): string => {
      const value = request[field] || kept?.[field];
      if (value) return value;
      throw new Refusal(
        'invalid',
        `Consumer ${field} is required${current ? ' for a new address' : ''}`,
        field,
      );
    };
    return { url: request.url, key: part('key'), secret: part('secret') };
  }

  async save(request: ConnectionRequest): Promise<void> {
    refuseIfFixed(this.#environment.url, 'WOOCOMMERCE_URL');
    await writeServerValue(this.#db, CONNECTION, await this.complete(request));
  }

  async saveWebhookSecret(secret: string): Promise<void> {
    refuseIfFixed(this.#environment.webhookSecret, 'WOOCOMMERCE_WEBHOOK_SECRET');
    await writeServerValue(this.#db, WEBHOOK_SECRET, secret);
  }

  async remove(): Promise<void> {
    refuseIfFixed(this.#environment.url, 'WOOCOMMERCE_URL');
    await this.#db('serverValues').whereIn('key', [CONNECTION, WEBHOOK_SECRET]).delete();
  }
}

function refuseIfFixed(value: string | undefined, variable: string): void {
  if (value)
    throw new HttpError(
      409,
      'set_by_environment',
      `This is set by ${variable} on the server, and can be changed only there`,
    );
}
