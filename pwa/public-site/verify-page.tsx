import type { ReactElement } from 'react';
import { formatDose } from '#shared-types/peptides/peptide.ts';
import { LIBRARY_PATH } from '#shared-types/public/library.ts';
import type { PublicBatch } from '#shared-types/public/public-batch.ts';
import type { PublicShop } from '#shared-types/public/public-page.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { isolated } from '#shared-types/values/text-direction.ts';
import { BatchFacts, Fact, ProductPicture } from './batch-facts.tsx';
import { ContactButton } from './contact.tsx';
import { LabReports } from './lab-reports.tsx';
import { NEW_TAB } from './layout.tsx';
import { TestResults } from './test-results.tsx';
import { VerdictBanner } from './verdict-banner.tsx';

export function VerifyPage({ batch, shop }: { batch: PublicBatch; shop: PublicShop }): ReactElement {
  const { peptide } = batch;
  return (
    <>
      <p className="quiet small">Product Authentication &amp; Verification</p>
      <VerdictBanner batch={batch} />

      <section className="card">
        <div className="product">
          <ProductPicture url={peptide.imageUrl} />
          <div>
            <h2>{isolated(peptide.name)}</h2>
            <p>{formatDose(peptide)}</p>
          </div>
        </div>
        <div>
          <p className="quiet small">Batch Code (compare it with your label)</p>
          <p className="code">{batch.batchCode}</p>
        </div>
        {batch.coaUrl && (
          <div className="heading-row">
            <h2>Certificate of Analysis</h2>
            <a className="button primary" href={batch.coaUrl} {...NEW_TAB}>
              View Document
            </a>
          </div>
        )}
      </section>

      <TestResults batch={batch} />
      {batch.reports.length > 0 && <LabReports reports={batch.reports} />}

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

      {(batch.labResultsUrl || batch.labWebsiteUrl) && <LabLinks batch={batch} />}

      <div className="actions">
        <a className="button" href="/verification">
          Verify Another Product
        </a>
        {shop.hasLibrary && (
          <a className="button" href={LIBRARY_PATH}>
            All Certificates
          </a>
        )}
        <ContactButton shop={shop} subject={`Batch ${batch.batchCode}`} />
      </div>
    </>
  );
}

function LabLinks({
  batch: { labResultsUrl, labWebsiteUrl, qrCodeUrl },
}: {
  batch: PublicBatch;
}): ReactElement {
  return (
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
  );
}
