import { z } from 'zod';
import { parseJson } from '../values/parse-json.ts';
import type { AttentionItem, AttentionKind } from './attention-item.ts';

type Right = 'see' | 'settle';

/** Settling an item hides it from the owners too, so a packer only sees those that a customer may have to hear of. */
const RIGHTS: Partial<Record<AttentionKind, Right>> = {
  'wrong-product': 'settle',
  'order-changed': 'settle',
  'packed-twice': 'settle',
  oversold: 'settle',
  recount: 'settle',
  'unfit-batch': 'see',
  'duplicate-order': 'see',
  relabel: 'see',
};

/** Any other clash can quote a price, a supplier or an email. */
const PACKERS_CLASHES = ['orders.returnVials', 'orders.linkProduct'];

const byPacker = z.object({ author: z.object({ role: z.literal('packer') }) });

/** Undefined for an item that is never sent to a packer. */
export function packerMay({ kind, fixes, refusedCommand }: AttentionItem): Right | undefined {
  if (kind === 'refused')
    return byPacker.safeParse(parseJson(refusedCommand ?? '')).success ? 'see' : undefined;
  if (kind !== 'conflict') return RIGHTS[kind];
  return PACKERS_CLASHES.includes(fixes[0]?.steps[0]?.name ?? '') ? 'settle' : undefined;
}
