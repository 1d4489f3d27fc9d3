import { useMemo, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import {
  BATCH_GROUPS,
  DISPLAY_STATUSES,
  isInGroup,
  matchesStatus,
  type BatchGroup,
  type DisplayStatus,
} from '#shared-types/batches/batch-groups.ts';
import { useCatalogue, type BatchEntry } from '../../data/use-catalogue.ts';
import { useSearch } from '../../data/use-search.ts';
import { useSettings, useToday } from '../../data/use-settings.ts';

interface BatchList {
  entries: BatchEntry[] | undefined;
  search: string;
  setSearch(search: string): void;
  status: DisplayStatus | undefined;
  /** Set by a dashboard card. */
  group: BatchGroup | undefined;
  setFilter(name: 'status' | 'group', value: string): void;
  isFiltered: boolean;
}

export function useBatchList(): BatchList {
  const catalogue = useCatalogue();
  const today = useToday();
  const { expiringSoonDays } = useSettings();
  const [parameters, setParameters] = useSearchParams();
  const [search, setSearch] = useState(parameters.get('q') ?? '');
  const status = DISPLAY_STATUSES.find((each) => each === parameters.get('status'));
  const group = BATCH_GROUPS.find((each) => each === parameters.get('group'));
  const { matches, batchIds } = useSearch(search, catalogue);

  const entries = useMemo(
    () =>
      catalogue?.entries.filter(
        (entry) =>
          (!status || matchesStatus(entry, status)) &&
          (!group || isInGroup(group, entry, { today, expiringSoonDays })) &&
          (matches(entry.searchText) || batchIds.includes(entry.batch.id)),
      ),
    [catalogue, matches, batchIds, status, group, today, expiringSoonDays],
  );

  function setFilter(name: string, value: string): void {
    // The address changes before this component renders again, so `parameters` can be stale.
    const next = new URLSearchParams(location.search);
    if (value === '') next.delete(name);
    else next.set(name, value);
    setParameters(next, { replace: true, preventScrollReset: true });
  }

  return {
    entries,
    search,
    setSearch(typed) {
      setSearch(typed);
      // In the address too, so that Back from a batch's page returns to the same list.
      setFilter('q', typed);
    },
    status,
    group,
    setFilter,
    isFiltered: Boolean(search.trim() || status || group),
  };
}
