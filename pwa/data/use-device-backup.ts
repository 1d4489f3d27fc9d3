import { useTablet } from './tablet-context.ts';

/** Makes a backup of what this device holds. It needs no connection. */
export function useDeviceBackup(): () => Promise<File> {
  const tablet = useTablet();
  return async () => {
    const { saveDeviceBackup } = await import('../sync/device-backup.ts');
    const now = tablet.now();
    const name = `${(await tablet.db.readMeta()).device?.name} ${now.toISOString().slice(0, 10)}.backup`;
    return new File([await saveDeviceBackup(tablet.db, now)], name, { type: 'application/octet-stream' });
  };
}
