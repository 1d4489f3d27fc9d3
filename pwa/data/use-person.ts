import { useSyncExternalStore } from 'react';
import { ADMIN_USER } from '#shared-types/access/person.ts';
import { isHandingOver, roleOf } from '../sync/role.ts';
import { INITIAL_META, type Meta } from '../sync/storage/stored-records.ts';
import { useTablet } from './tablet-context.ts';

/** Redraws only when the answer changes, not with each save. */
function useFromMeta<Answer extends string | boolean>(read: (meta: Meta) => Answer): Answer {
  const { state } = useTablet().view;
  return useSyncExternalStore(state.subscribe, () => read(state.value?.meta ?? INITIAL_META));
}

/** For hiding what a packer cannot do. The server enforces it. */
export function useIsOwner(): boolean {
  return useFromMeta((meta) => roleOf(meta) === 'owner');
}

export function usePersonName(): string {
  return useFromMeta(({ person }) => (person ?? ADMIN_USER).name);
}

export function useIsHandingOver(): boolean {
  return useFromMeta(isHandingOver);
}
