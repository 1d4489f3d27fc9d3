import { useMemo, type ReactElement, type ReactNode } from 'react';
import { useIsOwner, usePersonName } from '../data/use-person.ts';
import { TypistContext } from '../ui/forms/typist.ts';

/** Tells forms, which read nothing from the tablet, who is signed in. */
export function TypistProvider({ children }: { children: ReactNode }): ReactElement {
  const [name, isOwner] = [usePersonName(), useIsOwner()];
  const typist = useMemo(() => ({ name, isOwner }), [name, isOwner]);
  return <TypistContext value={typist}>{children}</TypistContext>;
}
