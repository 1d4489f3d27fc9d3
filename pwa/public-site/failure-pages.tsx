import type { ReactElement, ReactNode } from 'react';
import { LIBRARY_PATH } from '#shared-types/public/library.ts';
import { COULD_NOT_CHECK, type Suggestion } from '#shared-types/public/lookup.ts';
import type { PublicContent, PublicShop } from '#shared-types/public/public-page.ts';
import { ContactButton } from './contact.tsx';
import { Banner } from './layout.tsx';

const SHOWN_LENGTH = 100;

/** What was typed or scanned, which can be anything, made fit to show. */
export function shownCode(code: string): string {
  return code.replace(/\p{C}/gu, '').slice(0, SHOWN_LENGTH);
}

/** Only a link: the verdict is for someone who has compared the code with their label. */
export function DidYouMean({ suggestion }: { suggestion: Suggestion | undefined }): ReactNode {
  return (
    suggestion && (
      <div className="suggestion">
        <p>
          Did you mean <a href={suggestion.path}>{suggestion.text}</a>?
        </p>
        <p className="quiet small">Open it only if it is exactly what your label or receipt says.</p>
      </div>
    )
  );
}

type InvalidCodePageProps = Extract<PublicContent, { page: 'invalid-code' }> & { shop: PublicShop };

export function InvalidCodePage({ code, suggestion, shop }: InvalidCodePageProps): ReactElement {
  const shown = shownCode(code);
  return (
    <>
      <Banner tone="bad" icon="question" heading="Invalid Batch Number">
        <p>Batch code not found in our system</p>
      </Banner>
      <section className="card">
        <p className="code">{shown}</p>
        <p>This number is not in our database. Please compare it with the label on your vial.</p>
        <DidYouMean suggestion={suggestion} />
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

export function NotFoundPage({ shop }: { shop: PublicShop }): ReactElement {
  return (
    <>
      <Banner tone="neutral" icon="question" heading="No Certificates Here">
        <p>No certificates are published at this address.</p>
      </Banner>
      <div className="actions">
        {shop.hasLibrary && (
          <a className="button" href={LIBRARY_PATH}>
            All Products
          </a>
        )}
        <a className="button primary" href="/verification">
          Verify a Vial
        </a>
      </div>
    </>
  );
}
