import { historyReply, type HistoryEntry } from '#shared-types/recalls/replies.ts';
import { useLocalState } from '../../data/tablet-context.ts';
import { useServerReply, type ServerReply } from '../../data/use-server-reply.ts';
import { formatMoment } from '../../domain-ui/moment.tsx';

const REPEAT_MS = 30_000;
/** A longer gap between doing and arriving means that the work was done offline, which is worth showing. */
const PROMPT_SYNC_MS = 5 * 60_000;

export type History = ServerReply<HistoryEntry[]>;

export function useHistory(batchId: string): History {
  const polling = { everyMs: REPEAT_MS, version: useLocalState().meta.revision };
  return useServerReply(`/api/batches/${batchId}/history`, historyReply, polling);
}

export function whoDid({ personName, deviceName }: HistoryEntry): string {
  return personName ? `${personName}, ${deviceName}` : deviceName;
}

export function whenDone({ madeAt, receivedAt }: HistoryEntry, timeZone: string): string {
  const arrivedLate = Math.abs(Date.parse(receivedAt) - Date.parse(madeAt)) > PROMPT_SYNC_MS;
  return (
    formatMoment(madeAt, timeZone) + (arrivedLate ? ` · synced ${formatMoment(receivedAt, timeZone)}` : '')
  );
}

export function describeChange({ from, to }: HistoryEntry['changes'][number]): string {
  return from === null ? to : `${from} → ${to}`;
}
