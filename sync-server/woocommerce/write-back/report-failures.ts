import { stateItemId } from '#shared-types/attention/attention-item.ts';
import type { Order } from '#shared-types/orders/order.ts';
import { readSettings } from '#shared-types/settings/read-settings.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { hashOf } from '#shared-types/values/hash.ts';
import { counted } from '#shared-types/values/words.ts';
import { reportState } from '../../data/report-state.ts';
import { databaseSource } from '../../data/rows.ts';
import type { Services } from '../../services.ts';
import { STATE } from './queue.ts';

const KIND = 'store-not-told';
const CAUSES_SHOWN = 3;

type Failed = Pick<Order, 'orderNumber'> & { reason: string };

/** Keeps one item under the bell, with its causes, for as long as the store cannot be told of any order. */
export async function reportFailures(services: Services): Promise<void> {
  const { db } = services;
  const source = databaseSource(db);
  const failed = await db('orders')
    .whereRaw(`${STATE} = 'failed'`)
    .orderBy('id')
    .select<Failed[]>('orderNumber', db.raw(`"writeBack"->>'reason' as reason`));
  const isFailing = failed.length > 0 && (await readSettings(source)).writeBackSince !== null;
  const trouble = isFailing ? troubleOf(failed) : null;
  const item = await source.get('attentionItems', stateItemId('server', KIND));
  // This runs often, and most runs need not take the commit lock.
  const isCurrent = trouble
    ? item?.facts === trouble.facts && item.message === trouble.message
    : !item?.facts;
  if (!isCurrent) await reportState(services, KIND, trouble);
}

function troubleOf(failed: Failed[]): { message: string; facts: string } {
  const causes = [...groupBy(failed, ({ reason }) => reason)];
  const sentences = causes.slice(0, CAUSES_SHOWN).map(([reason, [first, ...others]]) => {
    const more = others.length > 0 ? ` and ${counted(others.length, 'other')}` : '';
    return `Order ${first?.orderNumber}${more}: ${reason.charAt(0).toLowerCase()}${reason.slice(1)}`;
  });
  return {
    message: `${sentences.join(' ')} The server keeps trying.`,
    facts: hashOf(
      causes
        .map(([reason]) => reason)
        .sort()
        .join(),
    ).toString(36),
  };
}
