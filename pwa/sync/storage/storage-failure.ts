import { Dexie } from 'dexie';

export class StorageFailed extends Error {
  constructor(cause: unknown) {
    super(
      `Nothing was saved: this device's storage ${isStorageFull(cause) ? 'is full. Free some space and try again.' : 'failed. Try again.'}`,
      { cause },
    );
  }
}

export function isStorageError(error: unknown): boolean {
  return error instanceof Dexie.DexieError || error instanceof DOMException;
}

export function isStorageFull(error: unknown): boolean {
  return isStorageError(error) && /Quota/.test(String(error));
}

/** One for a connection that was lost, and one for a reopening that fails, as it can when an iPad wakes. */
const RETRIES = 2;

/** Runs `work`, and again on a new connection if storage fails. Dexie by itself stays closed once an opening has failed. */
export async function withReopening<Result>(db: Dexie, work: () => Promise<Result>): Promise<Result> {
  for (let retries = 0; ; retries++) {
    try {
      return await work();
    } catch (error) {
      if (!isStorageError(error) || isStorageFull(error) || retries === RETRIES) throw error;
      db.close({ disableAutoOpen: false });
    }
  }
}
