import { groupBy } from '../values/group-by.ts';
import type { AttentionItem } from './attention-item.ts';

export type ItemGroup = [AttentionItem, ...AttentionItem[]];

/** The entries under the bell: items with one cause make one. */
export function groupItems(items: readonly AttentionItem[]): ItemGroup[] {
  const groups = groupBy(items, ({ id, kind, groupId }) => (groupId === null ? id : `${kind} ${groupId}`));
  return [...groups.values()] as ItemGroup[];
}
