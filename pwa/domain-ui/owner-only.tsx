import type { ReactNode } from 'react';
import { useIsOwner } from '../data/use-person.ts';

/** Hides from a packer what a packer cannot do, or is never sent. */
export function OwnerOnly({ children }: { children: ReactNode }): ReactNode {
  return useIsOwner() && children;
}
