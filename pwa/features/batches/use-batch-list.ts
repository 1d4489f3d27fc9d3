import { useMemo, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { BATCH_GROUPS, isInGroup, type BatchGroup } from '#shared-types/batches/batch-groups.ts';
import { BATCH_STATUSES, type BatchStatus } from '#shared-types/batches/batch.ts';
import { useCatalogue, type BatchEntry } from '../../data/use-catalogue.ts';
import { useSettings, useToday } from '../../data/use-settings.ts';

interface BatchList {
  entries: BatchEntry[] | undefined;
  search: string;
  setSearch(search: string): void;
  status: BatchStatus | undefined;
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
  const status = BATCH_STATUSES.find((each) => each === parameters.get('status'));
  const group = BATCH_GROUPS.find((each) => each === parameters.get('group'));

  const entries = useMemo(() => {
    const wanted = search.trim().toLowerCase();
    return catalogue?.entries.filter(
      (entry) =>
        (!status || hasStatus(entry, status)) &&
        (!group || isInGroup(group, entry, { today, expiringSoonDays })) &&
        (wanted === '' || searchTextOf(entry).includes(wanted)),
    );
  }, [catalogue, search, status, group, today, expiringSoonDays]);

  function setFilter(name: string, value: string): void {
    // The address moves on before this component renders again, so `parameters` can be a change behind.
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

/** A batch past its date wears the Expired badge, so that filter finds it too. */
function hasStatus({ batch, verdict }: BatchEntry, status: BatchStatus): boolean {
  return batch.status === status || (status === 'expired' && verdict === 'expired');
}

function searchTextOf({ batch, product }: BatchEntry): string {
  return [batch.batchCode, product, batch.sellerName, batch.supplierLot, batch.labName, batch.labReportNumber]
    .join('\n')
    .toLowerCase();
}
