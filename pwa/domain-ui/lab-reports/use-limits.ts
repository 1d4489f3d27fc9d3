import { limitsFor, type Limits } from '#shared-types/lab-reports/limits.ts';
import { useSettings } from '../../data/use-settings.ts';
import { useTable } from '../../data/use-table.ts';

/** The limits that a new result of this product is judged by. */
export function useLimits(peptideId: string | undefined): Limits {
  const settings = useSettings();
  const peptide = useTable('peptides')?.get(peptideId ?? '');
  return peptide ? limitsFor(settings, peptide) : {};
}
