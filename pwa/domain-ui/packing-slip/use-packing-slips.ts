import { useCallback } from 'react';
import { isLocalUrl } from '#shared-types/batches/verify-url.ts';
import { describeProblems } from '#shared-types/packing/order-problems.ts';
import { counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { download } from '../../ui/download.ts';
import { messageOf } from '../../ui/forms/use-submit.ts';
import { useToasts } from '../../ui/toasts.tsx';
import { cautionAboutText } from '../printing/unprintable.ts';
import { useWithPublicUrl } from '../public-url-question.tsx';
import { readSlipContent, type ReplacementParcel, type SlipContent } from './slip-content.ts';

/** Makes the packing slips of these orders on this device, and downloads them as one PDF. */
export function usePackingSlips(): (orderIds: readonly string[], only?: ReplacementParcel) => void {
  const { view } = useTablet();
  const toasts = useToasts();
  const withPublicUrl = useWithPublicUrl();

  return useCallback(
    (orderIds, only) => {
      async function make(url: string): Promise<void> {
        const [slips, { makeSlips }, faces] = await Promise.all([
          view.read((rows) => Promise.all(orderIds.map((id) => readSlipContent(rows, id, only)))),
          import('./slip-pdf.ts'),
          import('../printing/load-typefaces.ts').then(({ loadTypefaces }) => loadTypefaces()),
        ]);
        const { pdf, unprintable } = await makeSlips(slips, url, faces);
        const numbers = slips.map(({ order }) => order.orderNumber);
        const isOne = slips.length === 1;
        download(
          isOne ? `packing-slip-${numbers[0]}.pdf` : `packing-slips-${numbers[0]}-to-${numbers.at(-1)}.pdf`,
          pdf,
        );
        const done = isOne ? 'Packing slip downloaded' : `${slips.length} packing slips downloaded`;
        const cautions = [
          ...cautionsAboutOrders(slips),
          cautionAboutText(unprintable),
          cautionAboutUrl(url),
        ].filter(Boolean);
        const unfinished = isOne ? 0 : slips.filter(({ isUnfinished }) => isUnfinished).length;
        const gaps = `${counted(unfinished, 'order is', 'orders are')} not fully packed. A slip names no batch for vials that are missing.`;
        if (cautions.length > 0)
          toasts.error(cautions.join(' '), {
            title: `${done}: check ${isOne ? 'it' : 'them'} before you print`,
          });
        else if (unfinished > 0) toasts.success(gaps, { title: done, isCaution: true });
        else toasts.success(done);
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

function cautionsAboutOrders(slips: SlipContent[]): string[] {
  return slips.flatMap(({ order, problems }) =>
    slips.length > 1 && problems.length > 0
      ? describeProblems(order.orderNumber, problems)
      : problems.map(({ message }) => message),
  );
}

function cautionAboutUrl(url: string): string | undefined {
  return isLocalUrl(url)
    ? `Its QR code points to ${url}, a local address that customers cannot open.`
    : undefined;
}
