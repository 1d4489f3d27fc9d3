import type { Dexie } from 'dexie';

/**
 * WebKit freezes a page that it keeps for the Back button, and lets its open transactions keep their locks, so the next
 * page would wait for ever to read or save. They are aborted instead, as they are in a page that closes.
 */
export function releaseWhenLeft(db: Dexie): void {
  const open = new Set<IDBTransaction>();
  db.use({
    stack: 'dbcore',
    create: (core) => ({
      ...core,
      transaction(...options) {
        const transaction = core.transaction(...options) as IDBTransaction;
        open.add(transaction);
        for (const end of ['complete', 'abort'])
          transaction.addEventListener(end, () => open.delete(transaction));
        return transaction;
      },
    }),
  });
  addEventListener('pagehide', ({ persisted }) => {
    if (persisted) open.forEach(abort);
  });
}

function abort(transaction: IDBTransaction): void {
  try {
    transaction.abort();
  } catch {
    // It is already committing, and ends with no help from this page.
  }
}
