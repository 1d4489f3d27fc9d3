import type { InputOf } from '#shared-types/commands/command.ts';
import { readParcel, type Parcel } from '#shared-types/packing/parcel.ts';
import { readSettings } from '#shared-types/settings/read-settings.ts';
import type { Settings } from '#shared-types/settings/settings.ts';
import type { StoreDetails } from '#shared-types/store/store-order.ts';
import { recordWriteBack } from '#shared-types/write-back/record-write-back.ts';
import { holdOn, standingOf } from '#shared-types/write-back/standing.ts';
import { isOpen, type WriteBack } from '#shared-types/write-back/write-back.ts';
import { execute, SERVER_AUTHOR } from '../../data/execute.ts';
import { databaseSource } from '../../data/rows.ts';
import type { Services } from '../../services.ts';
import { dropEntry, putOff, type Entry } from './queue.ts';

export interface ReadyOrder {
  parcel: Parcel;
  store: StoreDetails;
  writeBack: WriteBack;
  settings: Settings;
}

/** The order, if by this server's rows the store is to be told of it now. Otherwise it records why not. */
export async function readIfReady(services: Services, entry: Entry): Promise<ReadyOrder | undefined> {
  const { db, clock } = services;
  const source = databaseSource(db);
  const order = await source.get('orders', entry.orderId);
  const { store, writeBack } = order ?? {};
  if (!order || !store || !writeBack || !(isOpen(writeBack) || writeBack.state === 'packing')) {
    await dropEntry(db, entry);
    return undefined;
  }
  const [parcel, settings] = [await readParcel(source, order), await readSettings(source)];
  let standing = standingOf(parcel, writeBack, settings);
  if (standing.state === 'waiting') standing = (await holdOn(source, parcel)) ?? standing;
  if (standing.state === 'waiting' && isOpen(writeBack)) return { parcel, store, writeBack, settings };

  if (standing.state !== writeBack.state || standing.reason !== writeBack.reason)
    await record(services, entry, standing);
  // A hold can end with a change to a batch or to another order, so it is looked at again.
  await (standing.state === 'held' ? putOff(db, entry, clock()) : dropEntry(db, entry));
  return undefined;
}

export async function record(
  services: Services,
  { orderId: id }: Entry,
  outcome: Omit<InputOf<typeof recordWriteBack>, 'id'>,
): Promise<void> {
  await execute(services, SERVER_AUTHOR, (writer) =>
    writer.run(recordWriteBack, { id, ...outcome }, { phase: 'sync' }),
  );
}
