import type { ReactElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { productName } from '#shared-types/peptides/peptide.ts';
import { LIBRARY_PATH } from '#shared-types/public/library.ts';
import type { PublicPage, PublicSite } from '#shared-types/public/public-page.ts';
import { InvalidCodePage, NotFoundPage, UnavailablePage } from './failure-pages.tsx';
import { LandingPage } from './landing-page.tsx';
import { FRAME_SCRIPT, Layout, type Head } from './layout.tsx';
import { LibraryPage } from './library-page.tsx';
import { LookupPage } from './lookup-page.tsx';
import { ProductPage } from './product-page.tsx';
import { VERDICT_WORDS } from './verdict-banner.tsx';
import { VerifyPage } from './verify-page.tsx';

const LIBRARY_TITLE = 'Certificates of Analysis';

function contentOf({ content, shop }: PublicPage): Head & { body: ReactElement } {
  switch (content.page) {
    case 'landing':
      return { title: 'Product Verification', body: <LandingPage {...content} shop={shop} /> };
    case 'lookup':
      return { title: 'COA Lookup', body: <LookupPage {...content} shop={shop} /> };
    case 'verify':
      return {
        title: `${content.batch.batchCode}: ${VERDICT_WORDS[content.batch.verdict].heading}`,
        preview: {
          title: `${productName(content.batch.peptide)}, batch ${content.batch.batchCode}`,
          description: 'See this batch’s standing today, with its lab results and certificates.',
          imageUrl: content.batch.peptide.imageUrl,
        },
        body: <VerifyPage batch={content.batch} shop={shop} />,
      };
    case 'invalid-code':
      return { title: 'Batch not found', body: <InvalidCodePage {...content} shop={shop} /> };
    case 'library':
      return {
        title: LIBRARY_TITLE,
        preview: {
          title: LIBRARY_TITLE,
          description: `Lab results and certificates for the lots of ${shop.name}.`,
          imageUrl: shop.logoUrl,
        },
        indexedAt: content.q === '' ? LIBRARY_PATH : undefined,
        body: <LibraryPage {...content} />,
      };
    case 'product': {
      const { product, pageNumber } = content;
      const title = `${productName(product)}: ${LIBRARY_TITLE}`;
      return {
        title,
        preview: {
          title,
          description: `Lab results and certificates for each lot of ${productName(product)}.`,
          imageUrl: product.imageUrl ?? shop.logoUrl,
        },
        indexedAt: pageNumber === 1 ? product.url : undefined,
        body: <ProductPage {...content} />,
      };
    }
    case 'not-found':
      return { title: 'Not found', body: <NotFoundPage shop={shop} /> };
    case 'unavailable':
      return { title: 'Please try again', body: <UnavailablePage /> };
  }
}

export const publicSite: PublicSite = {
  inlineScripts: [FRAME_SCRIPT],
  render(page) {
    const { body, ...head } = contentOf(page);
    return `<!doctype html>${renderToStaticMarkup(
      <Layout page={page} head={head}>
        {body}
      </Layout>,
    )}`;
  },
};
