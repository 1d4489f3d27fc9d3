import { counted, formatCount } from '#shared-types/values/words.ts';
import type { SyncStatus } from '../../data/use-sync-status.ts';
import type { Tone } from '../../ui/tag.tsx';

/** "Synced", "Offline · 3 waiting", "1 needs attention" */
export function syncWords({ connection, isReady, waitingCount, attentionCount }: SyncStatus): {
  text: string;
  tone: Tone;
} {
  const trouble = {
    offline: 'Offline',
    failing: 'Sync failed, retrying',
    'signed-out': 'Sign in to sync',
    outdated: 'Update to sync',
    'other-shop': 'Sync stopped',
    unknown: undefined,
    online: undefined,
  }[connection];
  const isBusy = connection === 'unknown' || !isReady || waitingCount > 0;
  const parts = [
    trouble ?? (isBusy && 'Syncing'),
    waitingCount > 0 && `${formatCount(waitingCount)} waiting`,
    attentionCount > 0 && counted(attentionCount, 'needs attention', 'need attention'),
  ].filter(Boolean);
  if (parts.length === 0) return { text: 'Synced', tone: 'good' };
  const needsAction = attentionCount > 0 || (trouble !== undefined && connection !== 'offline');
  return { text: parts.join(' · '), tone: needsAction ? 'caution' : 'neutral' };
}

export function ageInWords(instant: string, now: number): string {
  const minutes = Math.floor((now - Date.parse(instant)) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${counted(minutes, 'minute')} ago`;
  return minutes < 48 * 60
    ? `${counted(Math.floor(minutes / 60), 'hour')} ago`
    : `${counted(Math.floor(minutes / 1440), 'day')} ago`;
}
