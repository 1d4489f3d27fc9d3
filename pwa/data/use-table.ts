import { useEffect, useState, useSyncExternalStore } from 'react';
import type { TableName } from '#shared-types/commands/tables.ts';
import type { TableView } from '../sync/loaded-table.ts';
import { useTablet } from './tablet-context.ts';

/** A whole table, live, or undefined while it loads. The first use of a large table takes a second or two. */
export function useTable<Name extends TableName>(name: Name): TableView<Name> | undefined {
  const { view } = useTablet();
  const [failure, setFailure] = useState<Error>();
  useEffect(() => void view.load(name).catch(setFailure), [view, name]);
  const table = useSyncExternalStore(view.state.subscribe, () => view.table(name));
  if (failure) throw failure;
  return table;
}
