import { Button, Field, ProgressBar } from '@fluentui/react-components';
import { ArrowUploadRegular } from '@fluentui/react-icons';
import { useRef, useState, type ChangeEvent, type ReactElement } from 'react';
import { SHEET_KINDS, type SheetKind } from '#shared-types/spreadsheets/columns.ts';
import { IMPORT_LIMITS, type ImportProgress } from '#shared-types/spreadsheets/import-protocol.ts';
import { capitalised, formatCount } from '#shared-types/values/words.ts';
import { SelectField } from '../../ui/forms/fields.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Panel, Row } from '../../ui/page.tsx';
import { Quiet } from '../../ui/text.tsx';
import { ColumnGuide } from './column-guide.tsx';
import { ReadingView } from './reading-view.tsx';
import { RefusalView } from './refusal-view.tsx';
import { ReportView } from './report-view.tsx';
import { useImport } from './use-import.ts';

export function ImportPanel(): ReactElement {
  const [kind, setKind] = useState<SheetKind>('peptides');
  const { state, preview, save, clear } = useImport();
  const chooser = useRef<HTMLInputElement>(null);
  const isSaving = state !== undefined && 'progress' in state && !state.dryRun;
  const isSaved = state !== undefined && 'report' in state && !state.dryRun;

  function chooseKind(chosen: SheetKind): void {
    setKind(chosen);
    if (state && !isSaved) preview({ file: state.upload.file, kind: chosen, choices: {} });
    else clear();
  }

  function chooseFile({ target }: ChangeEvent<HTMLInputElement>): void {
    const file = target.files?.[0];
    if (file) preview({ kind, file, choices: {} });
    // So that the same file can be chosen again once it is corrected.
    target.value = '';
  }

  return (
    <Panel title="Import">
      <Quiet>
        A CSV, TSV or .xlsx file of up to {IMPORT_LIMITS.megabytes}MB and {formatCount(IMPORT_LIMITS.rows)}{' '}
        rows. You see a preview before anything is saved. Start with peptides, then batches, then inventory
        and orders.
      </Quiet>
      {!isSaving && (
        <>
          <SelectField
            label="What the file holds"
            name="kind"
            options={SHEET_KINDS}
            labelOf={capitalised}
            value={kind}
            error={undefined}
            onChange={chooseKind}
          />
          <ColumnGuide kind={kind} />
        </>
      )}
      <Row>
        <input
          ref={chooser}
          hidden
          type="file"
          aria-label="File to import"
          accept=".csv,.tsv,.txt,.xlsx"
          onChange={chooseFile}
        />
        <Button
          appearance={state ? 'secondary' : 'primary'}
          icon={<ArrowUploadRegular />}
          disabled={isSaving}
          onClick={() => chooser.current?.click()}
        >
          {state ? 'Choose Another File' : 'Choose File'}
        </Button>
        {state && <strong style={{ overflowWrap: 'anywhere' }}>{state.upload.file.name}</strong>}
      </Row>

      {state?.dryRun && state.reading && (
        <ReadingView reading={state.reading} upload={state.upload} onChange={preview} />
      )}
      {state && 'progress' in state && <Progress progress={state.progress} />}
      {state && 'report' in state && (
        <ReportView report={state.report} onSave={() => save(state.upload)} onCancel={clear} />
      )}
      {state && 'refusal' in state && (
        <RefusalView
          refusal={state.refusal}
          choices={state.upload.choices}
          onChoose={(choices) => preview({ ...state.upload, choices })}
        />
      )}
      {state && 'failure' in state && (
        <Notice intent="error" actions={<Button onClick={() => preview(state.upload)}>Try Again</Button>}>
          {state.failure}{' '}
          {state.dryRun
            ? 'Nothing was saved.'
            : 'Some rows may have been saved. Trying again saves only the rest.'}
        </Notice>
      )}
    </Panel>
  );
}

function Progress({ progress }: { progress: ImportProgress | undefined }): ReactElement {
  const label = progress
    ? `${capitalised(progress.stage)}: ${formatCount(progress.done)} of ${formatCount(progress.total)}`
    : 'Sending and reading the file';
  return (
    <Field
      label={label}
      hint={progress?.stage === 'saving' ? 'The import goes on if you leave this page.' : undefined}
    >
      <ProgressBar thickness="large" value={progress && progress.done / progress.total} />
    </Field>
  );
}
