import { Button, makeStyles, Spinner, tokens } from '@fluentui/react-components';
import { CheckmarkCircleRegular, DocumentPdfRegular } from '@fluentui/react-icons';
import { useEffect, type ReactElement } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';
import { FILE_RULES } from '#shared-types/files/file-rules.ts';
import { counted } from '#shared-types/values/words.ts';
import { CertificateView } from '../../certificates/certificate-view.tsx';
import { useCatalogue } from '../../data/use-catalogue.ts';
import { useTable } from '../../data/use-table.ts';
import { FileChooser } from '../../domain-ui/file-field.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Page, Row, Stack, Surface } from '../../ui/page.tsx';
import { PORTRAIT } from '../../ui/screen-size.ts';
import { ConfirmReport } from './confirm-report.tsx';
import { PileList } from './pile-list.tsx';
import { usePile } from './use-pile.ts';

const useStyles = makeStyles({
  desk: {
    display: 'flex',
    alignItems: 'flex-start',
    gap: '20px',
    padding: '12px 16px 0',
    [PORTRAIT]: { flexDirection: 'column', alignItems: 'stretch' },
  },
  view: {
    position: 'sticky',
    top: '116px',
    flex: '1 1 0',
    minWidth: 0,
    height: 'calc(100dvh - 236px)',
    marginBottom: '16px',
    overflow: 'hidden',
    borderRadius: tokens.borderRadiusLarge,
    [PORTRAIT]: { position: 'static', flex: 'none', height: '42dvh', marginBottom: 0 },
  },
  form: { flex: '0 1 530px', minWidth: 0, margin: '0 auto', [PORTRAIT]: { flex: 'none', margin: 0 } },
  reading: { alignItems: 'center', padding: '48px 0' },
});

export function CertificatesPage(): ReactElement {
  const styles = useStyles();
  const navigate = useNavigate();
  const pile = usePile();
  const { current, sheets } = pile;
  const catalogue = useCatalogue();
  const reports = useTable('labReports')?.rows;
  const [parameters] = useSearchParams();
  const given = catalogue?.byId.get(parameters.get('batch') ?? '');
  const added = sheets.flatMap(({ batchId }) => batchId ?? []);
  const refused = sheets.filter(({ state }) => state === 'refused');
  const queue = sheets.filter(({ state }) => state !== 'refused');
  const chooser = (
    <FileChooser aria-label="Lab reports" multiple rule={FILE_RULES.labReport} onChoose={pile.add}>
      Choose files
    </FileChooser>
  );
  // The next form starts at its top, where its batch and any doubts are.
  useEffect(() => {
    if (current?.key) scrollTo({ top: 0 });
  }, [current?.key]);

  return (
    <Page
      title="Add Lab Reports"
      subtitle={
        current
          ? `${queue.indexOf(current) + 1} of ${queue.length}: ${current.name}`
          : given && `For batch ${given.batch.batchCode}`
      }
      actions={current && chooser}
    >
      {refused.length > 0 && (
        <Notice intent="error">
          {refused.map(({ key, name, problem }) => (
            <div key={key}>
              {name}: {problem}
            </div>
          ))}
        </Notice>
      )}
      {current ? (
        <Surface key={current.key} className={styles.desk}>
          {current.file && (
            <div className={styles.view}>
              <CertificateView file={current.file} page={current.certificate?.page} />
            </div>
          )}
          <div className={styles.form}>
            {current.certificate && catalogue && reports ? (
              <ConfirmReport
                sheet={current}
                certificate={current.certificate}
                {...{ catalogue, reports, given }}
                onAdded={(batchId) => pile.settle(current, { state: 'added', batchId })}
                onSkip={() => pile.settle(current, { state: 'skipped' })}
              />
            ) : (
              <Stack className={styles.reading}>
                <Spinner label="Reading the certificate" />
              </Stack>
            )}
          </div>
        </Surface>
      ) : (
        <Surface>
          <EmptyState
            icon={added.length > 0 ? <CheckmarkCircleRegular /> : <DocumentPdfRegular />}
            title={added.length > 0 ? `${counted(added.length, 'report')} added` : 'Drop certificates here'}
            hint={
              added.length === 0 &&
              'PDFs or pictures, as many as you have. Each is shown beside its form, and customers see nothing until you confirm it.'
            }
          >
            {added.length > 0 && (
              <Button
                appearance="primary"
                onClick={() => void navigate('/batches', { state: { chosenIds: [...new Set(added)] } })}
              >
                Approve and label their batches
              </Button>
            )}
            <Row>
              {chooser}
              <Button onClick={pile.addBlank}>Type one with no file</Button>
            </Row>
          </EmptyState>
        </Surface>
      )}
      {queue.length > 0 && <PileList pile={pile} sheets={queue} catalogue={catalogue} />}
    </Page>
  );
}
