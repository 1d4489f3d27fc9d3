import type { Submission } from '../../ui/forms/use-submit.ts';
import { cautionAbout } from '../verdict-notice.tsx';
import { vialsOn } from './order-values.ts';
import type { NewOrder } from './use-new-order.ts';

/** The toast for a new order, which says what it holds. It is green only if every batch in it is. */
export function orderCreated({ form: { values }, catalogue, entries }: NewOrder): Submission['success'] {
  const contents = values.batches.map((line) => {
    const vials = vialsOn(line);
    return `${catalogue?.byId.get(line.key)?.batch.batchCode}${vials > 1 ? ` × ${vials}` : ''}`;
  });
  const summary = `Order ${values.orderNumber.trim()} has ${contents.length > 1 ? 'batches' : 'batch'} ${contents.join(', ')}`;
  const cautions = entries.flatMap((entry) => cautionAbout(entry) ?? []);
  const isCaution = cautions.length > 0;
  const body = isCaution ? `${summary}. ${cautions.join(' ')}` : summary;
  return { title: 'Order Created Successfully', body, isCaution };
}
