import { useMemo, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import {
  BATCH_GROUP_LABELS,
  BATCH_GROUPS,
  DISPLAY_STATUSES,
  isInGroup,
  matchesStatus,
  type DisplayStatus,
} from '#shared-types/batches/batch-groups.ts';
import { BATCH_WORK, BATCH_WORK_LABELS, needsWork } from '#shared-types/batches/batch-work.ts';
import { byNameAndDose } from '#shared-types/peptides/peptide.ts';
import { useCatalogue, type BatchEntry, type Catalogue } from '../../data/use-catalogue.ts';
import { useSearch } from '../../data/use-search.ts';
import { useSettings, useToday } from '../../data/use-settings.ts';
import { recentDeliveries, type Delivery } from './deliveries.ts';
import { useChosenBatches, type BatchChoice } from './use-chosen-batches.ts';

interface BatchList extends BatchChoice {
  entries: BatchEntry[] | undefined;
  search: string;
  setSearch(search: string): void;
  status: DisplayStatus | undefined;
  /** Set by a card or a line of the dashboard. */
  groupLabel: string | undefined;
  deliveries: Delivery[];
  delivery: Delivery | undefined;
  setFilter(name: 'status' | 'group' | 'delivery', value: string): void;
  isFiltered: boolean;
}

export function useBatchList(): BatchList {
  const catalogue = useCatalogue();
  const today = useToday();
  const { expiringSoonDays, requireCoa, timeZone } = useSettings();
  const [parameters, setParameters] = useSearchParams();
  const [search, setSearch] = useState(parameters.get('q') ?? '');
  const status = DISPLAY_STATUSES.find((each) => each === parameters.get('status'));
  const group = BATCH_GROUPS.find((each) => each === parameters.get('group'));
  const work = BATCH_WORK.find((each) => each === parameters.get('group'));
  const { matches, batchIds } = useSearch(search, catalogue);
  const deliveries = useMemo(
    () => recentDeliveries(catalogue?.entries ?? [], timeZone),
    [catalogue, timeZone],
  );
  const delivery = deliveries.find((each) => each.batchIds.includes(parameters.get('delivery') ?? ''));
  const { chosen, choose } = useChosenBatches(delivery);

  const entries = useMemo(
    () =>
      (catalogue && delivery ? batchesOf(delivery, catalogue) : catalogue?.entries)?.filter(
        (entry) =>
          (!status || matchesStatus(entry, status)) &&
          (!group || isInGroup(group, entry, { today, expiringSoonDays })) &&
          // A chosen batch stays once its work is done, since its labels come next.
          (!work || needsWork(work, entry, { today, requireCoa }) || chosen.includes(entry)) &&
          (matches(entry.searchText) || batchIds.includes(entry.batch.id)),
      ),
    [
      catalogue,
      matches,
      batchIds,
      status,
      group,
      work,
      chosen,
      delivery,
      today,
      expiringSoonDays,
      requireCoa,
    ],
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
    chosen,
    choose,
    search,
    setSearch(typed) {
      setSearch(typed);
      // In the address too, so that Back from a batch's page returns to the same list.
      setFilter('q', typed);
    },
    status,
    groupLabel: group ? BATCH_GROUP_LABELS[group] : work && BATCH_WORK_LABELS[work],
    deliveries,
    delivery,
    setFilter,
    isFiltered: Boolean(search.trim() || status || group || work || delivery),
  };
}

function batchesOf({ batchIds }: Delivery, { byId }: Catalogue): BatchEntry[] {
  return batchIds.flatMap((id) => byId.get(id) ?? []).sort((a, b) => byNameAndDose(a.peptide, b.peptide));
}
