import type { ReactElement } from 'react';
import { useSyncStatus } from '../../data/use-sync-status.ts';
import { Notice } from '../../ui/notice.tsx';
import { ExportPanel } from './export-panel.tsx';
import { ImportPanel } from './import-panel.tsx';

export function SpreadsheetSettings(): ReactElement {
  return (
    <>
      {useSyncStatus().connection === 'offline' && (
        <Notice intent="warning">Import and export need a connection, and this device is offline.</Notice>
      )}
      <ImportPanel />
      <ExportPanel />
    </>
  );
}
