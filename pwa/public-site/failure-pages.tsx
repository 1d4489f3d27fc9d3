import type { ReactElement } from 'react';
import { COULD_NOT_CHECK } from '#shared-types/public/lookup.ts';
import type { PublicShop } from '#shared-types/public/public-page.ts';
import { ContactButton } from './contact.tsx';
import { Banner } from './layout.tsx';

const SHOWN_LENGTH = 100;

/** What was typed or scanned, which can be anything, made fit to show. */
export function shownCode(code: string): string {
  return code.replace(/\p{C}/gu, '').slice(0, SHOWN_LENGTH);
}

export function InvalidCodePage({ code, shop }: { code: string; shop: PublicShop }): ReactElement {
  const shown = shownCode(code);
  return (
    <>
      <Banner tone="bad" icon="question" heading="Invalid Batch Number">
        <p>Batch code not found in our system</p>
      </Banner>
      <section className="card">
        <p className="code">{shown}</p>
        <p>This number is not in our database. Please compare it with the label on your vial.</p>
        <div className="actions">
          <a className="button primary unframed-only" href="/verification">
            Go Back
          </a>
          <ContactButton shop={shop} subject={`Batch ${shown}`} />
        </div>
      </section>
    </>
  );
}

export function UnavailablePage(): ReactElement {
  return (
    <>
      <Banner tone="neutral" icon="clock" heading={COULD_NOT_CHECK}>
        <p>The fault is on our side, and says nothing about your product. Please try again in a moment.</p>
      </Banner>
      {/* An empty address is this page's own, query included. */}
      <a className="button primary" href="">
        Try Again
      </a>
    </>
  );
}

export function NotFoundPage(): ReactElement {
  return (
    <>
      <Banner tone="neutral" icon="question" heading="Page Not Found">
        <p>There is nothing at this address.</p>
      </Banner>
      <a className="button primary" href="/verification">
        Verify a Product
      </a>
    </>
  );
}
