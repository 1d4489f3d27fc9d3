import type { ReactElement } from 'react';
import type { PublicShop } from '#shared-types/public/public-page.ts';

interface ContactButtonProps {
  shop: PublicShop;
  subject: string;
  label?: string;
}

/** Writes to the shop. Where there is no support email, it says where else to turn, and promises no email. */
export function ContactButton({ shop, subject, label = 'Contact Us' }: ContactButtonProps): ReactElement {
  if (!shop.supportEmail) {
    return (
      <details className="contact">
        <summary className="button">Contact Us</summary>
        <p>
          Please contact us through the store where you ordered, and quote your order number or batch code.
        </p>
      </details>
    );
  }
  const address = encodeURIComponent(shop.supportEmail).replace('%40', '@');
  return (
    <a className="button" href={`mailto:${address}?subject=${encodeURIComponent(subject.toWellFormed())}`}>
      {label}
    </a>
  );
}
