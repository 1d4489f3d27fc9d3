import type { ReactElement } from 'react';
import type { PublicContent, PublicShop } from '#shared-types/public/public-page.ts';
import { ContactButton } from './contact.tsx';
import { DidYouMean, shownCode } from './failure-pages.tsx';
import { SearchForm, TermField } from './search-form.tsx';

type LandingPageProps = Extract<PublicContent, { page: 'landing' }> & { shop: PublicShop };

export function LandingPage({ code, problem, suggestion, shop }: LandingPageProps): ReactElement {
  return (
    <>
      <div className="intro">
        <h1>Verify Your Product</h1>
        <p className="quiet">Check the batch code on your vial against our records.</p>
      </div>
      {problem === 'invalid' && (
        <InvalidCodeDialog code={shownCode(code)} suggestion={suggestion} shop={shop} />
      )}

      <SearchForm action="/verification" submitLabel="Verify Product" pendingLabel="Verifying...">
        <TermField
          label="Batch Code"
          name="code"
          defaultValue={code}
          placeholder="e.g. AOD010K7M2"
          emptyMessage="Please enter a batch code"
          wasLeftEmpty={problem === 'empty'}
        />
      </SearchForm>

      <section className="card">
        <h2>How to Verify</h2>
        <ol>
          <li>Enter the batch code from your product label</li>
          <li>Or scan the QR code on the label</li>
          <li>View the product information and lab results</li>
          <li>Download or view the Certificate of Analysis (COA)</li>
        </ol>
        <p>
          Have an order number instead? <a href="/coa-lookup">Search by order number</a>
        </p>
      </section>

      <section className="card">
        <h2>Need Help?</h2>
        <p>If you cannot find your code, or it does not verify, get in touch.</p>
        <ContactButton shop={shop} subject="Product verification" />
      </section>
    </>
  );
}

/** Without the script it is a card above the form. With it, it is modal. */
function InvalidCodeDialog({ code, suggestion, shop }: Omit<LandingPageProps, 'page'>): ReactElement {
  return (
    <dialog open aria-labelledby="invalid-title" data-outcome>
      <form method="dialog" className="card">
        <h2 id="invalid-title" className="field-error">
          Invalid Batch Number
        </h2>
        <p className="code">{code}</p>
        <p>This batch number could not be found. Please double-check it against your label.</p>
        <DidYouMean suggestion={suggestion} />
        <p>If it is typed correctly, please contact your provider.</p>
        <div className="actions">
          <ContactButton shop={shop} subject={`Batch ${code}`} />
          <button className="button primary" autoFocus>
            Try Again
          </button>
        </div>
      </form>
    </dialog>
  );
}
