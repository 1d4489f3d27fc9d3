import type { ReactElement, ReactNode } from 'react';
import type { PublicPage, PublicShop } from '#shared-types/public/public-page.ts';
import { LogoMark } from '../ui/logo-mark.tsx';
import { Icon, type IconName } from './icons.tsx';
import { STYLES } from './styles.ts';

/** Browsers tell the server about a frame only over HTTPS. This covers the rest, and no page depends on it. */
export const FRAME_SCRIPT = "if(self!==top)document.documentElement.className='framed'";

export const NEW_TAB = { target: '_blank', rel: 'noopener noreferrer' };

export function Layout({
  page: { shop, isFramed },
  title,
  children,
}: {
  page: PublicPage;
  title: string;
  children: ReactNode;
}): ReactElement {
  return (
    <html lang="en" className={isFramed ? 'framed' : undefined}>
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="robots" content="noindex" />
        <title>{`${title} · ${shop.name}`}</title>
        <link rel="icon" href="/icons/icon.svg" />
        <style dangerouslySetInnerHTML={{ __html: STYLES }} />
        <script dangerouslySetInnerHTML={{ __html: FRAME_SCRIPT }} />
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
        <main>{children}</main>
        <footer>
          <p>
            These products have not been evaluated by the FDA and are not meant to diagnose, treat, cure or
            prevent any disease.
          </p>
          <p>For research purposes only. Not for human consumption.</p>
          <p>Premium peptide research compounds with verified authenticity.</p>
          <p>{`© ${shop.year} ${shop.name}`}</p>
        </footer>
      </body>
    </html>
  );
}

export type Tone = 'good' | 'caution' | 'bad' | 'neutral';

export function Banner({
  tone,
  icon,
  heading,
  children,
}: {
  tone: Tone;
  icon: IconName;
  heading: string;
  children: ReactNode;
}): ReactElement {
  return (
    <section className={`banner ${tone}`}>
      <Icon name={icon} size={40} />
      <div>
        <h1>{heading}</h1>
        {children}
      </div>
    </section>
  );
}

export function ContactButton({
  shop,
  subject,
  label = 'Contact Us',
}: {
  shop: PublicShop;
  subject: string;
  label?: string;
}): ReactNode {
  return (
    shop.supportEmail && (
      <a
        className="button"
        href={`mailto:${encodeURIComponent(shop.supportEmail).replace('%40', '@')}?subject=${encodeURIComponent(subject.toWellFormed())}`}
      >
        {label}
      </a>
    )
  );
}
