import { isSent } from '#shared-types/packing/packing-status.ts';
import { batchIdsIn } from '#shared-types/write-back/standing.ts';
import type { WriteBack } from '#shared-types/write-back/write-back.ts';
import type { OrderNote } from '../client/order-note.ts';
import { saveOrders, type Run } from '../polling/save-orders.ts';
import { digestOf, latestMarkerIn, markerText } from './marker.ts';
import { noteText } from './note-text.ts';
import { dropEntry, putOff, type Entry } from './queue.ts';
import { readIfReady, record, type ReadyOrder } from './ready-order.ts';
import { rereadIfReady } from './reread-order.ts';

type Told = NonNullable<WriteBack['told']>;

/**
 * Adds the order's note and sets its status, unless the store shows that either was done. So it can stop at any point,
 * and be run again. It must run under the lease.
 */
export async function tellOrder(run: Run, entry: Entry): Promise<void> {
  const { services, client } = run;
  const known = await readIfReady(services, entry);
  if (!known) return;
  const notes = known.settings.storeNotes ? await client.notes(known.store.id) : [];
  const ready = await rereadIfReady(run, entry, known.store.id);
  if (!ready || ready.settings.storeNotes !== known.settings.storeNotes) return;

  const marker = await addNote(run, entry, ready, notes);
  if (marker === undefined) return;
  const told: Told = {
    at: services.clock().toISOString(),
    batchIds: batchIdsIn(ready.parcel),
    marker,
    isWhole: !needsMoving(ready) || ready.wasMoved,
  };
  if (!told.isWhole) {
    const { state, reason } = ready.writeBack;
    if (marker !== '' && marker !== ready.writeBack.told?.marker)
      await record(services, entry, { state, reason, told });
    if (!(await setStatus(run, entry, ready.store.id))) return;
  }
  await record(services, entry, { state: 'told', reason: '', told: { ...told, isWhole: true } });
  await dropEntry(services.db, entry);
}

/** Resolves to the marker of the order's latest note, or to undefined if the order changed first. */
async function addNote(
  { services, client }: Run,
  entry: Entry,
  { parcel, store, writeBack: { told }, settings }: ReadyOrder,
  notes: OrderNote[],
): Promise<string | undefined> {
  // Our own record counts too, so that a note which the owner deleted is not sent again.
  const latest = latestMarkerIn([...notes.map(({ text }) => text), told?.marker ?? ''], store.id);
  const digest = digestOf(batchIdsIn(parcel).flatMap((id) => parcel.batchOf(id)?.batch.batchCode ?? []));
  const isDue = latest ? latest.digest !== digest : !told;
  if (!settings.storeNotes || !isDue) return latest ? markerText(latest) : '';

  const marker = { storeId: store.id, count: (latest?.count ?? 0) + 1, digest };
  // A customer who was given the earlier batches must hear of the change, whatever the setting now is.
  const customerKnows = notes.some((note) => note.isForCustomer && latestMarkerIn([note.text], store.id));
  if (!(await putOff(services.db, entry, services.clock()))) return undefined;
  await client.addNote(store.id, {
    text: noteText(parcel, settings, marker, services.clock()),
    isForCustomer: settings.storeNotesToCustomer || customerKnows,
  });
  return markerText(marker);
}

/** The status is set at the first telling or never, and not on an order that has already gone out. */
function needsMoving({ store: { status }, writeBack, settings }: ReadyOrder): boolean {
  const { storeStatusWhenPacked: wanted, completedStatuses, writeBackSince } = settings;
  if (wanted === '' || wanted === status) return false;
  if (writeBack.told?.isWhole || writeBack.since !== writeBackSince) return false;
  return status === 'processing' || !(isSent(status) || completedStatuses.includes(status));
}

/** False if the order changed first. */
async function setStatus(run: Run, entry: Entry, storeId: number): Promise<boolean> {
  const { services, client } = run;
  // The store guards no change of status, and sending the note's email can take it a while.
  const ready = await rereadIfReady(run, entry, storeId);
  if (!ready) return false;
  if (!needsMoving(ready) || ready.wasMoved) return true;
  if (!(await putOff(services.db, entry, services.clock()))) return false;
  await saveOrders(run, [await client.setStatus(storeId, ready.settings.storeStatusWhenPacked)]);
  return true;
}
