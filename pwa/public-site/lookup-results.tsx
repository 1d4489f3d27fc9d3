import type { ReactElement } from 'react';
import { VERDICTS } from '#shared-types/batches/verdict.ts';
import { verifyPath } from '#shared-types/batches/verify-url.ts';
import { productName } from '#shared-types/peptides/peptide.ts';
import type { PublicBatch } from '#shared-types/public/public-batch.ts';
import type { VerificationResult } from '#shared-types/public/verification-result.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { isolated } from '#shared-types/values/text-direction.ts';
import { counted, formatCount } from '#shared-types/values/words.ts';
import { BatchFacts, Fact } from './batch-facts.tsx';
import { NEW_TAB } from './layout.tsx';
import { VERDICT_WORDS, VerdictBanner } from './verdict-banner.tsx';

const SOURCE_LABELS: Record<VerificationResult['source'], string> = {
  woocommerce: 'WooCommerce',
  coa: 'COA Tracking',
  direct: 'Direct',
};

export function LookupResults({ results }: { results: VerificationResult[] }): ReactElement {
  const [first] = results;
  // A phone shows one card, and a green one must not hide a recall below it.
  const worstFirst = results.toSorted(
    (a, b) => VERDICTS.indexOf(a.batch.verdict) - VERDICTS.indexOf(b.batch.verdict),
  );
  return (
    <div className="stack" data-outcome>
      {first?.orderNumber && (
        <p>
          {first.customerFirstName && <b>{`Hello, ${isolated(first.customerFirstName)}. `}</b>}
          {`We found ${counted(results.length, 'product')} for your order.`}
        </p>
      )}
      {worstFirst.map((result) => (
        <ResultCard key={result.id} result={result} worst={(worstFirst[0] ?? result).batch} />
      ))}
    </div>
  );
}

function ResultCard({ result, worst }: { result: VerificationResult; worst: PublicBatch }): ReactElement {
  const { batch, orderNumber, orderDate, quantity, notes } = result;
  return (
    <article className="card">
      <div className="heading-row">
        <h2>{orderNumber === null ? 'Product Verification' : `Order ${orderNumber}`}</h2>
        {orderNumber !== null && <span className="tag neutral">{SOURCE_LABELS[result.source]}</span>}
      </div>
      <VerdictBanner batch={batch} as="h3" />
      {batch.verdict === 'verified' && worst.verdict !== 'verified' && <Elsewhere batch={worst} />}
      <div className="heading-row">
        <p className="product-name">{productName(batch.peptide)}</p>
        <span className="tag neutral code">{batch.batchCode}</span>
      </div>
      <dl className="facts">
        {result.productName !== null && <Fact label="Product">{isolated(result.productName)}</Fact>}
        {quantity !== null && <Fact label="Quantity">{formatCount(quantity)}</Fact>}
        {orderDate !== null && (
          <Fact label={orderNumber === null ? 'Batch Created' : 'Order Date'}>{formatDate(orderDate)}</Fact>
        )}
        <BatchFacts batch={batch} expiryLabel="Expiry Date" />
        {notes !== null && (
          <Fact label="Notes">
            <span className="notes">{notes}</span>
          </Fact>
        )}
      </dl>
      <div className="actions">
        {batch.coaUrl ? (
          <a className="button primary" href={batch.coaUrl} {...NEW_TAB}>
            View COA
          </a>
        ) : (
          <button className="button" disabled>
            View COA
          </button>
        )}
        <a className="button" href={verifyPath(batch.batchCode)}>
          View Full Page
        </a>
      </div>
      {!batch.coaUrl && (
        <p className="quiet small">
          <b>No COA Available.</b> Certificate of Analysis not available for this batch
        </p>
      )}
    </article>
  );
}

/** A store's page can be scrolled so that its frame shows this card alone, and without scripts nothing moves it. */
function Elsewhere({ batch }: { batch: PublicBatch }): ReactElement {
  const { tone, heading } = VERDICT_WORDS[batch.verdict];
  return (
    <p className={`elsewhere small ${tone}`}>
      <b>{`Also in this order: ${heading}`}</b>
      {` for ${productName(batch.peptide)}, batch ${batch.batchCode}. Please read it above.`}
    </p>
  );
}
