import { Button, Spinner } from '@fluentui/react-components';
import { ArrowDownloadRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { SHEET_KINDS, type SheetKind } from '#shared-types/spreadsheets/columns.ts';
import { capitalised, counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { useSyncStatus } from '../../data/use-sync-status.ts';
import { download } from '../../ui/download.ts';
import { messageOf } from '../../ui/forms/use-submit.ts';
import { Notice } from '../../ui/notice.tsx';
import { Panel, Row } from '../../ui/page.tsx';
import { Quiet } from '../../ui/text.tsx';
import { fetchExport } from './transfers.ts';

export function ExportPanel(): ReactElement {
  const { link } = useTablet();
  const { waitingCount } = useSyncStatus();
  const [pending, setPending] = useState<SheetKind>();
  const [failure, setFailure] = useState<string>();

  async function save(kind: SheetKind): Promise<void> {
    setPending(kind);
    setFailure(undefined);
    try {
      const file = await fetchExport(link, kind);
      download(file.name, file);
    } catch (error) {
      setFailure(messageOf(error, `Failed to export ${kind}`));
    } finally {
      setPending(undefined);
    }
  }

  return (
    <Panel title="Export">
      <Quiet>
        CSV files that open in a spreadsheet and can be imported again. They hold no COAs, pictures or
        history: for those, take a backup.
      </Quiet>
      {waitingCount > 0 && (
        <Notice intent="warning">
          An export leaves out the {counted(waitingCount, 'change')} that this device has not synced yet.
        </Notice>
      )}
      <Row>
        {SHEET_KINDS.map((kind) => (
          <Button
            key={kind}
            icon={
              pending === kind ? (
                <Spinner size="extra-tiny" aria-label="Exporting" />
              ) : (
                <ArrowDownloadRegular />
              )
            }
            disabledFocusable={pending !== undefined}
            onClick={() => void save(kind)}
          >
            Export {capitalised(kind)}
          </Button>
        ))}
      </Row>
      {failure && <Notice intent="error">{failure}</Notice>}
    </Panel>
  );
}
