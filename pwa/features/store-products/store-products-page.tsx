import { Button, Spinner } from '@fluentui/react-components';
import { useEffect, useState, type ReactElement } from 'react';
import type { ProductImportReply } from '#shared-types/store/product-import.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { LinkButton } from '../../ui/actions.tsx';
import { messageOf } from '../../ui/forms/use-submit.ts';
import { Notice } from '../../ui/notice.tsx';
import { Page } from '../../ui/page.tsx';
import { ImportOutcome } from './import-outcome.tsx';
import { ImportPreview } from './import-preview.tsx';
import { runImport } from './run-import.ts';

type Step =
  | { kind: 'reading'; progress: string }
  | { kind: 'failed'; problem: string }
  | { kind: 'preview' | 'done'; reply: ProductImportReply };

const READING: Step = { kind: 'reading', progress: "Reading the store's products" };

export function StoreProductsPage(): ReactElement {
  const tablet = useTablet();
  const [step, setStep] = useState<Step>(READING);
  const isReading = step.kind === 'reading';

  useEffect(() => {
    if (!isReading) return undefined;
    let isCurrent = true;
    function show(next: Step): boolean {
      if (isCurrent) setStep(next);
      return isCurrent;
    }
    // Peptides that were added on this device must be there to be found.
    tablet.sync
      .syncCommands()
      .then(() => runImport(tablet, { dryRun: true }, (progress) => show({ kind: 'reading', progress })))
      .then(
        (reply) => show({ kind: 'preview', reply }),
        (error: unknown) => show({ kind: 'failed', problem: messageOf(error, 'Something went wrong.') }),
      );
    return () => void (isCurrent = false);
  }, [tablet, isReading]);

  const readAgain = (): void => setStep(READING);
  return (
    <Page
      title="Bring the catalogue in"
      subtitle="Turn your store's products into peptides, with their pictures."
    >
      {step.kind === 'reading' && <Spinner label={step.progress} />}
      {step.kind === 'failed' && (
        <Notice
          intent="error"
          title="The store's products could not be read."
          actions={
            <>
              <Button onClick={readAgain}>Try again</Button>
              <LinkButton to="/settings/store">Store settings</LinkButton>
            </>
          }
        >
          {step.problem}
        </Notice>
      )}
      {step.kind === 'preview' && (
        <ImportPreview preview={step.reply} onImported={(reply) => setStep({ kind: 'done', reply })} />
      )}
      {step.kind === 'done' && <ImportOutcome reply={step.reply} onAgain={readAgain} />}
    </Page>
  );
}
