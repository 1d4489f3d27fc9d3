import { useMemo, useSyncExternalStore } from 'react';
import { groupItems } from '#shared-types/attention/group-items.ts';
import { isComplete } from '#shared-types/sync/protocol.ts';
import type { OutboxEntry, Upload, Wait } from '../sync/storage/stored-records.ts';
import type { Connection } from '../sync/sync-client.ts';
import { useLocalState, useSignal, useTablet } from './tablet-context.ts';
import { useMinute } from './use-minute.ts';
import { useTable } from './use-table.ts';

/** Long enough for the other tablets to sign in and hand back what a command is waiting for. */
const LONG_WAIT_MS = 10 * 60_000;

/** Younger data counts as current. */
const STALE_MS = 5 * 60_000;

export interface SyncStatus {
  connection: Connection;
  /** How long ago the rows were last known to be current. Undefined if that was just now. */
  dataAgeMs: number | undefined;
  isReady: boolean;
  /** How far a first sync has come, from 0 to 1. */
  progress: number;
  /** Changes that the server does not have yet. A file is counted only after the command that names it was sent. */
  waitingCount: number;
  oldestWaitingAt: string | undefined;
  longWaits: (OutboxEntry & Wait)[];
  refusedUploads: Upload[];
  attentionCount: number;
}

/** Draws its caller again with the save that first fills the outbox, so that "Synced" never stands beside that save's confirmation. */
export function useRedrawWhenUnsent(): void {
  const { state } = useTablet().view;
  useSyncExternalStore(state.subscribeUrgently, () => state.value?.outbox.length === 0);
}

export function useSyncStatus(): SyncStatus {
  const connection = useSignal(useTablet().sync.connection);
  const { meta, outbox: queued, uploads } = useLocalState();
  const outbox = queued.filter(({ isResent }) => !isResent);
  const now = useMinute();
  const items = useTable('attentionItems');
  const itemCount = useMemo(() => groupItems(items?.rows ?? []).length, [items]);
  const waitingUploads = uploads.filter(({ state }) => state === 'waiting');
  const refusedUploads = uploads.filter(({ state }) => state === 'refused');
  const longWaits = outbox.flatMap((entry) => {
    const wait = meta.waits[entry.envelope.id];
    return wait && !wait.giveUp && Math.abs(now - Date.parse(wait.since)) > LONG_WAIT_MS
      ? [{ ...entry, ...wait }]
      : [];
  });
  const age = meta.syncedAt && meta.isReady ? now - Date.parse(meta.syncedAt) : 0;
  return {
    connection,
    dataAgeMs: age >= STALE_MS ? age : undefined,
    isReady: meta.isReady,
    progress: meta.cursor ? (isComplete(meta.cursor) ? 1 : meta.cursor.position / meta.cursor.version) : 0,
    waitingCount: outbox.length || waitingUploads.length,
    oldestWaitingAt: outbox[0]?.envelope.at ?? waitingUploads.map(({ savedAt }) => savedAt).sort()[0],
    longWaits,
    refusedUploads,
    attentionCount: itemCount + longWaits.length + refusedUploads.length,
  };
}
