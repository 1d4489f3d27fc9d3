import { verifyPath } from '#shared-types/batches/verify-url.ts';
import { configuredPublicUrl, DEFAULT_SETTINGS, type Settings } from '#shared-types/settings/settings.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';

export interface Step {
  id: 'shop' | 'peptide' | 'batch' | 'label' | 'verify';
  title: string;
  hint: string;
  isDone: boolean;
  /** Undefined until an earlier step makes this one possible. */
  to: string | undefined;
}

interface ShopSoFar {
  settings: Settings;
  hasPeptide: boolean;
  entries: BatchEntry[];
  hasMadeLabels: boolean;
  /** The steps whose links were opened on this device. Nothing else records that a page was viewed. */
  followed: string[];
}

/** The way to a first verified vial. It is empty once all is done, or the shop already packs vials that have a COA. */
export function firstSteps({ settings, hasPeptide, entries, hasMadeLabels, followed }: ShopSoFar): Step[] {
  if (entries.some(({ batch }) => batch.coaFile !== null && batch.packedQuantity > 0)) return [];
  const first = entries.findLast(({ batch, verdict }) => verdict === 'verified' && batch.coaFile !== null);
  const unset = [
    settings.shopName === DEFAULT_SETTINGS.shopName && 'shop name',
    configuredPublicUrl(settings) === '' && 'public URL',
  ].filter(Boolean);

  const steps: Step[] = [
    {
      id: 'shop',
      title: 'Set up your shop',
      hint: `Still to set: ${unset.join(', ')}. The public URL goes into every QR code, so it must never change.`,
      isDone: unset.length === 0,
      to: '/settings',
    },
    {
      id: 'peptide',
      title: 'Add a peptide',
      hint: 'A name and a dose are enough.',
      isDone: hasPeptide,
      to: '/peptides',
    },
    {
      id: 'batch',
      title: 'Add an approved batch with its COA',
      hint: `${entries.length > 0 ? 'Edit a batch that is in date' : 'Choose Add New Batch on the peptide'}, attach the lab's PDF and set the status to Approved.`,
      isDone: first !== undefined,
      to: entries.length > 0 ? '/batches' : hasPeptide ? '/peptides' : undefined,
    },
    {
      id: 'label',
      title: 'Print its label',
      hint: "Choose Print labels on the batch's page.",
      isDone: first !== undefined && hasMadeLabels,
      to: first && `/batches/${first.batch.id}`,
    },
    {
      id: 'verify',
      title: 'Open its verify page',
      hint: first?.isUnsynced
        ? 'This opens once the batch has synced.'
        : 'See what a customer sees on scanning the label.',
      isDone: first !== undefined && followed.includes('verify'),
      to: first && !first.isUnsynced ? verifyPath(first.batch.batchCode) : undefined,
    },
  ];
  return steps.every(({ isDone }) => isDone) ? [] : steps;
}
