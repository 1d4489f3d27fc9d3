import type { ReactElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import type { PublicPage, PublicSite } from '#shared-types/public/public-page.ts';
import { InvalidCodePage, UnavailablePage } from './failure-pages.tsx';
import { LandingPage } from './landing-page.tsx';
import { FRAME_SCRIPT, Layout } from './layout.tsx';
import { LookupPage } from './lookup-page.tsx';
import { VERDICT_WORDS } from './verdict-banner.tsx';
import { VerifyPage } from './verify-page.tsx';

function contentOf({ content, shop }: PublicPage): { title: string; body: ReactElement } {
  switch (content.page) {
    case 'landing':
      return { title: 'Product Verification', body: <LandingPage {...content} shop={shop} /> };
    case 'lookup':
      return { title: 'COA Lookup', body: <LookupPage {...content} shop={shop} /> };
    case 'verify':
      return {
        title: `${content.batch.batchCode}: ${VERDICT_WORDS[content.batch.verdict].heading}`,
        body: <VerifyPage batch={content.batch} shop={shop} />,
      };
    case 'invalid-code':
      return { title: 'Batch not found', body: <InvalidCodePage {...content} shop={shop} /> };
    case 'unavailable':
      return { title: 'Please try again', body: <UnavailablePage /> };
  }
}

export const publicSite: PublicSite = {
  inlineScripts: [FRAME_SCRIPT],
  render(page) {
    const { title, body } = contentOf(page);
    return `<!doctype html>${renderToStaticMarkup(
      <Layout page={page} title={title}>
        {body}
      </Layout>,
    )}`;
  },
};
