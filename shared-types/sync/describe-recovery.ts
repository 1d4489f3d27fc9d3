import type { RecoveryStatus } from './protocol.ts';

export function describeRecovery({ awaitedDevices, needsAnyLog, hasGap }: RecoveryStatus): string {
  const names = new Intl.ListFormat('en').format(awaitedDevices);
  return [
    awaitedDevices.length > 0 && `Waiting for ${names} to give back recent work.`,
    needsAnyLog && 'Waiting for any device that was in use before the restore to give back recent work.',
    hasGap && 'Some work is known to be missing.',
  ]
    .filter(Boolean)
    .join(' ');
}
