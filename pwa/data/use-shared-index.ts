import { useTablet, type Tablet } from './tablet-context.ts';

type Kind<Instance> = new () => Instance;

const instances = new WeakMap<Tablet, Map<Kind<unknown>, unknown>>();

/** The tab's one instance of an index class. It outlives the screen, so on return only changes are indexed. */
export function useSharedIndex<Instance>(kind: Kind<Instance>): Instance {
  return indexFor(useTablet(), kind);
}

function indexFor<Instance>(tablet: Tablet, kind: Kind<Instance>): Instance {
  const kept = instances.get(tablet) ?? new Map<Kind<unknown>, unknown>();
  instances.set(tablet, kept);
  if (!kept.has(kind)) kept.set(kind, new kind());
  return kept.get(kind) as Instance;
}
