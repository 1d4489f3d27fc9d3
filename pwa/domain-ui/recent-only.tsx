import type { ReactNode } from 'react';
import { RECENT_DAYS } from '#shared-types/sync/protocol.ts';
import { useIsOwner } from '../data/use-person.ts';
import { Quiet } from '../ui/text.tsx';

const SENTENCES = {
  orders: `This device holds only open orders and those of the last ${RECENT_DAYS} days.`,
  movements: `This device holds only the movements of the last ${RECENT_DAYS} days.`,
};
type Kind = keyof typeof SENTENCES;

/** Why a packer may not find something. Undefined for an owner, whose device holds it all. */
export function useRecentOnly(kind: Kind): string | undefined {
  return useIsOwner() ? undefined : SENTENCES[kind];
}

/** Goes with a list that is partial on a packer's device. */
export function RecentOnly({ kind }: { kind: Kind }): ReactNode {
  const sentence = useRecentOnly(kind);
  return sentence && <Quiet>{sentence}</Quiet>;
}
