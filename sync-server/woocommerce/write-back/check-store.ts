import { Refusal } from '#shared-types/commands/refusal.ts';
import { HttpError } from '../../http/errors.ts';
import type { StoreClient } from '../client/store-client.ts';
import { READ_ONLY_KEY } from '../client/store-failure.ts';

/** Throws unless the store would take these writes. It changes nothing there. */
export async function checkStoreTakes(client: StoreClient, status: string): Promise<void> {
  if (!(await client.mayWrite())) throw new HttpError(409, 'read_only_key', READ_ONLY_KEY);
  if (status !== '' && !(await client.hasStatus(status)))
    throw new Refusal('invalid', `The store has no status named ${status}`, 'storeStatusWhenPacked');
}
