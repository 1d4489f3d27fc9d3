import { useCallback } from 'react';
import { isLocalUrl } from '#shared-types/batches/verify-url.ts';
import { counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { download } from '../../ui/download.ts';
import { messageOf } from '../../ui/forms/use-submit.ts';
import { useToasts } from '../../ui/toasts.tsx';
import { useWithPublicUrl } from '../public-url-question.tsx';
import { readSlipContent } from './slip-content.ts';

const CHECK_FIRST = { title: 'Packing slip downloaded: check it before you print' };

/** Makes an order's packing slip on this device, and downloads it. */
export function usePackingSlip(): (orderId: string) => void {
  const { view } = useTablet();
  const toasts = useToasts();
  const withPublicUrl = useWithPublicUrl();

  return useCallback(
    (orderId) => {
      async function make(url: string): Promise<void> {
        const [content, { makeSlip }, faces] = await Promise.all([
          view.read((rows) => readSlipContent(rows, orderId)),
          import('./slip-pdf.ts'),
          import('../printing/load-typefaces.ts').then(({ loadTypefaces }) => loadTypefaces()),
        ]);
        const { pdf, unprintable } = await makeSlip(content, url, faces);
        download(`packing-slip-${content.order.orderNumber}.pdf`, pdf);
        const cautions = [
          ...content.problems.map(({ message }) => message),
          cautionAboutText(unprintable),
          cautionAboutUrl(url),
        ].filter(Boolean);
        if (cautions.length > 0) toasts.error(cautions.join(' '), CHECK_FIRST);
        else toasts.success('Packing slip downloaded');
      }
      withPublicUrl((url) => {
        make(url).catch((error: unknown) =>
          toasts.error(messageOf(error, 'Failed to make the packing slip')),
        );
      });
    },
    [view, toasts, withPublicUrl],
  );
}

function cautionAboutText([first, ...others]: string[]): string | undefined {
  if (first === undefined) return undefined;
  const more = others.length > 0 ? ` and ${counted(others.length, 'other line')}` : '';
  return `This device has no font for some characters in “${first}”${more}, and prints “?” for them.`;
}

function cautionAboutUrl(url: string): string | undefined {
  return isLocalUrl(url)
    ? `Its QR code points to ${url}, a local address that customers cannot open.`
    : undefined;
}
