import type { RecoveryStatus } from '#shared-types/sync/protocol.ts';

/** What a restored server has yet to get back. While there is any, the public pages show no green. */
export interface Recovery {
  /** Devices that synced in the week before the backup, and have not handed back their logs. */
  awaited: { id: string; name: string }[];
  /** Set if no device is awaited. Recovery then ends with any log that reaches this version, the backup's. */
  anyLogFrom: number | null;
  /** Commands that a returned log names, and that have not come back. */
  gaps: string[];
  /** The version after which the log holds commands that wait for a gap to close. */
  waitingSince: number | null;
}

export const NOTHING_AWAITED: Recovery = { awaited: [], anyLogFrom: null, gaps: [], waitingSince: null };

export function unlessComplete(recovery: Recovery): Recovery | null {
  return recovery.awaited.length + recovery.gaps.length > 0 || recovery.anyLogFrom !== null ? recovery : null;
}

export function statusOf(recovery: Recovery | null): RecoveryStatus | null {
  return (
    recovery && {
      awaitedDevices: recovery.awaited.map(({ name }) => name),
      needsAnyLog: recovery.anyLogFrom !== null,
      hasGap: recovery.gaps.length > 0,
    }
  );
}
