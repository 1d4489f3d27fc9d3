import { Button } from '@fluentui/react-components';
import { ArrowUploadRegular } from '@fluentui/react-icons';
import { useRef, useState, type ChangeEvent, type ReactElement } from 'react';
import { counted } from '#shared-types/values/words.ts';
import { readUnsentWork, useUnsentWork, type UnsentWork } from '../../data/use-unsent-work.ts';
import { SaveUnsentWork } from '../../domain-ui/save-unsent-work.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { messageOf } from '../../ui/forms/use-submit.ts';
import { Notice } from '../../ui/notice.tsx';
import { Panel, Row } from '../../ui/page.tsx';
import { Quiet } from '../../ui/text.tsx';
import { useToasts } from '../../ui/toasts.tsx';

export function UnsentWorkPanel(): ReactElement {
  const unsent = useUnsentWork();
  const toasts = useToasts();
  const chooser = useRef<HTMLInputElement>(null);
  const [chosen, setChosen] = useState<UnsentWork>();
  const [problem, setProblem] = useState<string>();

  async function choose({ target }: ChangeEvent<HTMLInputElement>): Promise<void> {
    const file = target.files?.[0];
    if (!file) return;
    try {
      setChosen(readUnsentWork(await file.text()));
      setProblem(undefined);
    } catch (error) {
      setProblem(messageOf(error, 'The file could not be read'));
    } finally {
      target.value = '';
    }
  }

  async function load(work: UnsentWork): Promise<void> {
    toasts.success(
      (await unsent.load(work)) ? 'Unsent work loaded' : 'This device already has all of that work',
    );
  }

  return (
    <Panel title="Unsent work">
      <span>
        If a tablet cannot sync, save its unsent work to a file and load that on another device. Each change
        counts once, even if both send it later.
      </span>
      <Quiet>This device holds {amountInWords(unsent.commandCount, unsent.fileCount)}.</Quiet>
      {problem && <Notice intent="error">{problem}</Notice>}
      <Row>
        <SaveUnsentWork />
        <Button icon={<ArrowUploadRegular />} onClick={() => chooser.current?.click()}>
          Load From File
        </Button>
        <input
          ref={chooser}
          hidden
          type="file"
          accept=".json,application/json"
          aria-label="File of unsent work"
          onChange={(event) => void choose(event)}
        />
      </Row>
      {chosen && (
        <FormDialog
          title="Load unsent work?"
          size="small"
          submitLabel="Load"
          pendingLabel="Loading..."
          failure="Failed to load the unsent work"
          save={() => load(chosen)}
          onClose={() => setChosen(undefined)}
        >
          <span>
            This file holds {amountInWords(chosen.commands.length, chosen.files.length)} from{' '}
            <strong>{chosen.deviceName}</strong>. This device will send that work to the server.
          </span>
        </FormDialog>
      )}
    </Panel>
  );
}

function amountInWords(commands: number, files: number): string {
  const parts = [
    commands > 0 && counted(commands, 'unsent change'),
    files > 0 && counted(files, 'unsent file'),
  ];
  return parts.filter(Boolean).join(' and ') || 'no unsent work';
}
