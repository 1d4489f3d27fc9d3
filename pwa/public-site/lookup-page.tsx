import type { ReactElement } from 'react';
import {
  LOOKUP_PROBLEMS,
  type LookupProblem,
  type LookupQuery,
  type LookupType,
  type Suggestion,
} from '#shared-types/public/lookup.ts';
import type { PublicContent, PublicShop } from '#shared-types/public/public-page.ts';
import { ContactButton } from './contact.tsx';
import { DidYouMean, shownCode } from './failure-pages.tsx';
import { Banner } from './layout.tsx';
import { LookupResults } from './lookup-results.tsx';
import { SearchForm, TermField } from './search-form.tsx';

const TYPE_LABELS: Record<LookupType, string> = { order: 'Order Number', batch: 'Batch Code' };

type LookupPageProps = Extract<PublicContent, { page: 'lookup' }> & { shop: PublicShop };

/** The outcome comes before the form, so that a phone shows the verdict without scrolling. */
export function LookupPage({ query, outcome, shop }: LookupPageProps): ReactElement {
  const isFound = outcome?.kind === 'found';
  return (
    <>
      <div className="intro">
        <h1>COA Lookup</h1>
        {!isFound && <p className="quiet">Find the Certificate of Analysis for your order or batch.</p>}
      </div>
      {isFound && <LookupResults results={outcome.results} />}
      {outcome?.kind === 'not-found' && <NotFoundPanel {...outcome} query={query} shop={shop} />}
      {outcome?.kind === 'limited' && (
        <section className="card" data-outcome>
          <Banner tone="neutral" icon="clock" heading="We could not check this order" as="h2">
            <p>{outcome.message}</p>
            <p>A batch code or the QR code on your packing slip still works.</p>
          </Banner>
        </section>
      )}

      <SearchForm action="/coa-lookup" submitLabel="Search" pendingLabel="Searching...">
        <div role="radiogroup" aria-label="Search by" className="toggle">
          {Object.entries(TYPE_LABELS).map(([type, label]) => (
            <label key={type}>
              <input type="radio" name="type" value={type} defaultChecked={type === query.type} />
              {label}
            </label>
          ))}
        </div>
        <TermField
          label={
            <>
              <span className="for-order">Your order number</span>
              <span className="for-batch">Your batch code</span>
            </>
          }
          name="q"
          defaultValue={query.q}
          emptyMessage="Please enter a search term"
          wasLeftEmpty={outcome?.kind === 'empty-term'}
        />
        <div className="field for-order">
          <label htmlFor="email">
            {`Email used for the order${shop.orderLookupNeedsProof ? '' : ' (optional)'}`}
          </label>
          <input
            id="email"
            name="email"
            type="email"
            autoComplete="email"
            defaultValue={isFound ? '' : query.email}
          />
          {!shop.orderLookupNeedsProof && (
            <p className="quiet small">With it, you also see your order's date, quantities and notes.</p>
          )}
        </div>
      </SearchForm>

      <section className="card">
        <h2>How to Verify</h2>
        <ol>
          <li>Enter the order number from your confirmation, or the batch code from your label</li>
          <li>Or scan the QR code on your packing slip or vial</li>
          <li>Compare each batch code with your label, and open its COA</li>
        </ol>
        <ContactButton shop={shop} subject="COA lookup" label="Email Support" />
      </section>
    </>
  );
}

function NotFoundPanel({
  problem,
  suggestion,
  query,
  shop,
}: {
  problem: LookupProblem;
  suggestion?: Suggestion;
  query: LookupQuery;
  shop: PublicShop;
}): ReactElement {
  const heading = problem === 'proof-needed' ? 'Please Confirm Your Order' : 'No Results';
  return (
    <section className="card" data-outcome>
      <Banner tone="neutral" icon="question" heading={heading} as="h2">
        <p>{LOOKUP_PROBLEMS[problem]}</p>
        {problem === 'nothing-packed' && <p>No batch is recorded for this order.</p>}
      </Banner>
      <DidYouMean suggestion={suggestion} />
      <ul>
        <li>Check for typing mistakes, such as O for 0</li>
        <li>Check that you chose the right search: Order Number or Batch Code</li>
        <li>An order shows its batches only once they are recorded</li>
      </ul>
      <div className="actions">
        <a className="button" href={`/coa-lookup?type=${query.type}`}>
          Try Again
        </a>
        <ContactButton
          shop={shop}
          subject={`COA lookup ${shownCode(query.q)}`.trim()}
          label="Contact Support"
        />
      </div>
    </section>
  );
}
