import { useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import type { TableName } from '#shared-types/commands/tables.ts';
import type { TableView } from '../sync/loaded-table.ts';
import type { PartView, Wanted } from '../sync/table-part.ts';
import { useTablet } from './tablet-context.ts';

/** A whole table, live, or undefined while it loads. The first use of a large table takes a second or two. */
export function useTable<Name extends TableName>(name: Name, isWanted = true): TableView<Name> | undefined {
  const { view } = useTablet();
  const [failure, setFailure] = useState<Error>();
  useEffect(() => {
    if (isWanted) view.load(name).catch(setFailure);
  }, [view, name, isWanted]);
  const table = useSyncExternalStore(view.state.subscribe, () => (isWanted ? view.table(name) : undefined));
  if (failure) throw failure;
  return table;
}

/** For a part as it stands. */
export const NOTHING_YET = {};

/** Some rows of a large table, live, or undefined until all that is wanted has loaded. `wanted` must keep its identity. */
export function useTablePart<Name extends TableName>(
  name: Name,
  wanted: Wanted<Name> | undefined,
): PartView<Name> | undefined {
  const { view } = useTablet();
  const [failure, setFailure] = useState<Error>();
  const part = useSyncExternalStore(view.state.subscribe, () => view.part(name));
  const isHeld = useMemo(() => wanted && part?.holds(wanted), [part, wanted]);
  useEffect(() => {
    if (wanted && !isHeld) view.loadPart(name, wanted).catch(setFailure);
  }, [view, name, wanted, isHeld]);
  if (failure) throw failure;
  return isHeld ? part : undefined;
}
