import type { ReactElement } from 'react';
import { LAB_TEST_LABELS, LAB_TESTS, labOutcome, type LabTestName } from '#shared-types/batches/lab-tests.ts';
import { formatDose } from '#shared-types/peptides/peptide.ts';
import type { PublicBatch } from '#shared-types/public/public-batch.ts';
import type { PublicShop } from '#shared-types/public/public-page.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { isolated } from '#shared-types/values/text-direction.ts';
import { BatchFacts, Fact } from './batch-facts.tsx';
import { ContactButton } from './contact.tsx';
import { Icon } from './icons.tsx';
import { NEW_TAB } from './layout.tsx';
import { VerdictBanner } from './verdict-banner.tsx';

export function VerifyPage({ batch, shop }: { batch: PublicBatch; shop: PublicShop }): ReactElement {
  const { peptide } = batch;
  return (
    <>
      <p className="quiet small">Product Authentication &amp; Verification</p>
      <VerdictBanner batch={batch} />

      <section className="card">
        <div className="product">
          {peptide.imageUrl ? (
            <img className="picture" src={peptide.imageUrl} alt="" />
          ) : (
            <span className="picture">
              <Icon name="vial" size={44} />
            </span>
          )}
          <div>
            <h2>{isolated(peptide.name)}</h2>
            <p>{formatDose(peptide)}</p>
          </div>
        </div>
        <div>
          <p className="quiet small">Batch Code (compare it with your label)</p>
          <p className="code">{batch.batchCode}</p>
        </div>
      </section>

      <section className="card">
        <h2>Test Results</h2>
        <dl className="facts">
          {LAB_TESTS.map((test) => (
            <TestResult key={test} batch={batch} test={test} />
          ))}
        </dl>
      </section>

      <section className="card">
        <h2>Batch Details</h2>
        <dl className="facts">
          <BatchFacts batch={batch} expiryLabel="Expiration Date" />
          {batch.labDispatchDate && (
            <Fact label="Lab Dispatch Date">{formatDate(batch.labDispatchDate)}</Fact>
          )}
          {batch.labReceiveDate && <Fact label="Lab Receive Date">{formatDate(batch.labReceiveDate)}</Fact>}
          {batch.labResultsDate && <Fact label="Test Date">{formatDate(batch.labResultsDate)}</Fact>}
        </dl>
      </section>

      <Documents batch={batch} />

      <div className="actions">
        <a className="button" href="/verification">
          Verify Another Product
        </a>
        <ContactButton shop={shop} subject={`Batch ${batch.batchCode}`} />
      </div>
    </>
  );
}

function TestResult({ batch, test }: { batch: PublicBatch; test: LabTestName }): ReactElement {
  const result = batch[`${test}Result`] ?? '';
  const outcome = labOutcome({ result, pass: batch[`${test}Pass`] });
  return (
    <Fact label={LAB_TEST_LABELS[test]}>
      {result && <span>{result}</span>}
      {outcome === 'passed' && <span className="tag good">PASS</span>}
      {outcome === 'failed' && <span className="tag bad">FAIL</span>}
      {outcome === 'untested' && <span className="tag neutral">Not tested</span>}
    </Fact>
  );
}

function Documents({
  batch: { coaUrl, labResultsUrl, labWebsiteUrl, qrCodeUrl },
}: {
  batch: PublicBatch;
}): ReactElement {
  return (
    <>
      {coaUrl && (
        <section className="card">
          <h2>Certificate of Analysis</h2>
          <a className="button primary" href={coaUrl} {...NEW_TAB}>
            View Document
          </a>
        </section>
      )}
      {(labResultsUrl || labWebsiteUrl) && (
        <section className="card">
          <h2>Lab Results</h2>
          <div className="actions">
            {labResultsUrl && (
              <a className="button" href={labResultsUrl} {...NEW_TAB}>
                View Results
              </a>
            )}
            {labWebsiteUrl && (
              <a className="button" href={labWebsiteUrl} {...NEW_TAB}>
                View COA on Lab Site
              </a>
            )}
          </div>
          {labResultsUrl &&
            (qrCodeUrl ? (
              <img className="qr" src={qrCodeUrl} alt="Verification QR code" loading="lazy" />
            ) : (
              <p className="quiet small">QR code not uploaded yet</p>
            ))}
        </section>
      )}
    </>
  );
}
