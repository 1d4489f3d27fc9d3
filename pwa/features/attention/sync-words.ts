import { counted, formatCount } from '#shared-types/values/words.ts';
import type { SyncStatus } from '../../data/use-sync-status.ts';
import type { Tone } from '../../ui/tag.tsx';

/** "Synced", "Offline · 3 waiting · data 2 hours old", "1 needs attention" */
export function syncWords(
  { connection, isReady, waitingCount, attentionCount, dataAgeMs }: SyncStatus,
  opensOffline: boolean,
): { text: string; tone: Tone } {
  const trouble = {
    offline: 'Offline',
    failing: 'Sync failed, retrying',
    'storage-full': 'Storage is full',
    'storage-failed': 'Storage failed, retrying',
    'signed-out': 'Sign in to sync',
    outdated: 'Update to sync',
    stopped: 'Sync stopped',
    unknown: undefined,
    'catching-up': undefined,
    online: undefined,
  }[connection];
  const isBusy = connection !== 'online' || !isReady || waitingCount > 0 || dataAgeMs !== undefined;
  const parts = [
    trouble ?? (isBusy && 'Syncing'),
    waitingCount > 0 && `${formatCount(waitingCount)} waiting`,
    dataAgeMs !== undefined && `data ${durationInWords(dataAgeMs)} old`,
    !opensOffline && 'Not ready for offline work',
    attentionCount > 0 && counted(attentionCount, 'needs attention', 'need attention'),
  ].filter(Boolean);
  if (parts.length === 0) return { text: 'Synced', tone: 'good' };
  const needsAction =
    attentionCount > 0 || !opensOffline || (trouble !== undefined && connection !== 'offline');
  return { text: parts.join(' · '), tone: needsAction ? 'caution' : 'neutral' };
}

export function ageInWords(instant: string, now: number): string {
  const age = now - Date.parse(instant);
  return age < 60_000 ? 'just now' : `${durationInWords(age)} ago`;
}

export function durationInWords(milliseconds: number): string {
  const minutes = Math.round(milliseconds / 60_000);
  if (minutes < 60) return counted(minutes, 'minute');
  return minutes < 48 * 60
    ? counted(Math.floor(minutes / 60), 'hour')
    : counted(Math.floor(minutes / 1440), 'day');
}
