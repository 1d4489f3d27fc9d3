import type { Order } from '#shared-types/orders/order.ts';
import { slipPath } from '#shared-types/orders/slip-url.ts';
import { copyText } from '../ui/copy-text.ts';
import { useToasts } from '../ui/toasts.tsx';
import { useWithPublicUrl } from './public-url-question.tsx';

/** Copies the address of a customer's page, and asks for the public URL if there is none. */
export function useCopyLink(): (path: string, success: string) => void {
  const [withPublicUrl, toasts] = [useWithPublicUrl(), useToasts()];
  return (path, success) =>
    withPublicUrl((url) => {
      copyText(url + path).then(
        () => toasts.success(success),
        () => toasts.error('Failed to copy URL to clipboard'),
      );
    });
}

/** The link is the one on the order's packing slip, so it needs no email. */
export function useCopyOrderLink(): (order: Order) => void {
  const copyLink = useCopyLink();
  return ({ slipToken }) =>
    copyLink(
      slipPath(slipToken),
      'Link copied. It shows the customer’s first name and the order’s notes, so send it only to them.',
    );
}
