import type { ReactElement } from 'react';
import { VERDICTS } from '#shared-types/batches/verdict.ts';
import { verifyPath } from '#shared-types/batches/verify-url.ts';
import { productName } from '#shared-types/peptides/peptide.ts';
import type { PublicBatch } from '#shared-types/public/public-batch.ts';
import type { VerificationResult } from '#shared-types/public/verification-result.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { isolated } from '#shared-types/values/text-direction.ts';
import { counted, formatCount } from '#shared-types/values/words.ts';
import { BatchFacts, Fact } from './batch-facts.tsx';
import { NEW_TAB } from './layout.tsx';
import { VERDICT_WORDS, VerdictBanner } from './verdict-banner.tsx';

type Results = [VerificationResult, ...VerificationResult[]];

const SOURCE_LABELS: Record<VerificationResult['source'], string> = {
  woocommerce: 'WooCommerce',
  coa: 'COA Tracking',
  direct: 'Direct',
};

/** The order once, then a card for each batch. */
export function LookupResults({ results }: { results: VerificationResult[] }): ReactElement {
  // A phone shows one card, and a green one must not hide a recall below it.
  const worstFirst = results.toSorted(
    (a, b) => VERDICTS.indexOf(a.batch.verdict) - VERDICTS.indexOf(b.batch.verdict),
  ) as Results;
  const [worst] = worstFirst;
  // One number and one email can find two orders.
  const notes = [...new Set(results.flatMap((result) => result.notes ?? []))];
  return (
    <div className="stack" data-outcome>
      {worst.orderNumber === null ? (
        <h2>Product Verification</h2>
      ) : (
        <OrderHeading results={results as Results} />
      )}
      {[...groupBy(worstFirst, ({ batch }) => batch.id)].map(([id, lines]) => (
        <BatchCard key={id} lines={lines as Results} worst={worst.batch} />
      ))}
      {notes.length > 0 && (
        <section className="card">
          <h3>Notes</h3>
          <p className="notes">{notes.join('\n')}</p>
        </section>
      )}
    </div>
  );
}

function OrderHeading({ results }: { results: Results }): ReactElement {
  const [{ orderNumber, source, customerFirstName }] = results;
  const dates = [...new Set(results.flatMap(({ orderDate }) => orderDate ?? []))].map(formatDate);
  return (
    <div className="intro">
      <div className="heading-row">
        <h2>{`Order ${orderNumber}`}</h2>
        <span className="tag neutral">{SOURCE_LABELS[source]}</span>
      </div>
      {dates.length > 0 && <p className="quiet small">{`Order Date ${dates.join(', ')}`}</p>}
      <p>
        {customerFirstName && <b>{`Hello, ${isolated(customerFirstName)}. `}</b>}
        {`We found ${counted(results.length, 'product')} for your order.`}
      </p>
    </div>
  );
}

/** `lines` are those of the order that this batch filled. */
function BatchCard({ lines, worst }: { lines: Results; worst: PublicBatch }): ReactElement {
  const [{ batch, orderNumber, orderDate }] = lines;
  const product = productName(batch.peptide);
  return (
    <article className="card compact">
      <VerdictBanner batch={batch} as="h3" />
      {batch.verdict === 'verified' && worst.verdict !== 'verified' && <Elsewhere batch={worst} />}
      <div className="heading-row">
        <p className="product-name">{product}</p>
        <span className="tag neutral code">{batch.batchCode}</span>
      </div>
      {lines.map(
        ({ id, productName: name, quantity }) =>
          quantity !== null && (
            <p key={id} className="small">
              {name !== null && name !== product && `${isolated(name)} · `}
              {`Quantity ${formatCount(quantity)}`}
            </p>
          ),
      )}
      <dl className="columns">
        <BatchFacts batch={batch} expiryLabel="Expiry Date" />
        {orderNumber === null && orderDate !== null && (
          <Fact label="Batch Created">{formatDate(orderDate)}</Fact>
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
