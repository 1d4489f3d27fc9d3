import type { ReactElement, ReactNode } from 'react';
import { PUBLIC_SCRIPT } from '#shared-types/public/addresses.ts';
import type { PublicPage } from '#shared-types/public/public-page.ts';
import { LogoMark } from '../ui/logo-mark.tsx';
import { Icon, type IconName } from './icons.tsx';
import { ScannerDialog } from './scanner-dialog.tsx';
import { STYLES } from './styles.ts';

/**
 * Browsers tell the server about a frame only over HTTPS, and this covers the rest. A link that is followed within a
 * frame leaves the store's page scrolled as it was, so this also brings the verdict, or the heading, into view. No page depends on it.
 */
export const FRAME_SCRIPT =
  "if(self!==top){document.documentElement.className='framed';" +
  "if(document.referrer.startsWith(location.origin+'/'))addEventListener('DOMContentLoaded',()=>" +
  "(document.querySelector('main .banner')??document.querySelector('h1'))?.scrollIntoView({block:'center'}))}";

export const NEW_TAB = { target: '_blank', rel: 'noopener noreferrer' };

export interface Head {
  title: string;
  /** For a link in a chat or a post. Those are kept for a long time, so it holds no verdict and no result. */
  preview?: { title: string; description: string; imageUrl: string | null };
  /** Its own path, if search engines may list it. */
  indexedAt?: string;
}

export function Layout({
  page: { shop, isFramed, content },
  head: { title, preview, indexedAt },
  children,
}: {
  page: PublicPage;
  head: Head;
  children: ReactNode;
}): ReactElement {
  const hasSearch = content.page === 'landing' || content.page === 'lookup';
  return (
    <html lang="en" className={isFramed ? 'framed' : undefined}>
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        {indexedAt === undefined && <meta name="robots" content="noindex" />}
        {indexedAt && shop.publicUrl && <link rel="canonical" href={shop.publicUrl + indexedAt} />}
        {preview && (
          <>
            <meta name="description" content={preview.description} />
            <meta property="og:site_name" content={shop.name} />
            <meta property="og:title" content={preview.title} />
            <meta property="og:description" content={preview.description} />
            {preview.imageUrl && shop.publicUrl && (
              <meta property="og:image" content={shop.publicUrl + preview.imageUrl} />
            )}
          </>
        )}
        <title>{`${title} · ${shop.name}`}</title>
        <link rel="icon" href="/icons/icon.svg" />
        <style dangerouslySetInnerHTML={{ __html: STYLES }} />
        <script dangerouslySetInnerHTML={{ __html: FRAME_SCRIPT }} />
        {hasSearch && <script type="module" src={PUBLIC_SCRIPT} />}
      </head>
      <body>
        {!isFramed && (
          <header className="masthead">
            <div>
              {shop.logoUrl ? <img src={shop.logoUrl} alt="" /> : <LogoMark size={40} />}
              <div>
                <b>{shop.name}</b>
                <span className="quiet small">Product Verification</span>
              </div>
            </div>
          </header>
        )}
        {!isFramed && (
          <a className="installed-only" href="/">
            ← Back to Batch Tracker
          </a>
        )}
        <main data-page={content.page}>{children}</main>
        <footer>
          <p>
            These products have not been evaluated by the FDA and are not meant to diagnose, treat, cure or
            prevent any disease.
          </p>
          <p>For research purposes only. Not for human consumption.</p>
          <p>Premium peptide research compounds with verified authenticity.</p>
          <p>{`© ${shop.year} ${shop.name}`}</p>
        </footer>
        {hasSearch && (
          <>
            <ScannerDialog />
            <div id="toasts" role="status" />
          </>
        )}
      </body>
    </html>
  );
}

export type Tone = 'good' | 'caution' | 'bad' | 'neutral';

export function Banner({
  tone,
  icon,
  heading,
  as: Heading = 'h1',
  children,
}: {
  tone: Tone;
  icon: IconName;
  heading: string;
  as?: 'h1' | 'h2' | 'h3';
  children: ReactNode;
}): ReactElement {
  return (
    <div className={`banner ${tone}`}>
      <Icon name={icon} size={40} />
      <div>
        <Heading>{heading}</Heading>
        {children}
      </div>
    </div>
  );
}
