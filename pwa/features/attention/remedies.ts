import type { AttentionItem, AttentionKind } from '#shared-types/attention/attention-item.ts';
import type { ItemGroup } from '#shared-types/attention/group-items.ts';
import { packerMay } from '#shared-types/attention/packer-items.ts';
import { generateBatchCode, sharesItsCode } from '#shared-types/batches/batch-code.ts';
import { recodeBatch } from '#shared-types/batches/code-claims.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { COMMANDS } from '#shared-types/commands/registry.ts';
import type { Tablet } from '../../data/tablet-context.ts';

export const KIND_TITLES: Record<AttentionKind, string> = {
  conflict: 'Changed in two places',
  deleted: 'Edit of a deleted record',
  restored: 'A deleted record is back',
  refused: 'Not saved',
  held: 'Waiting for an owner',
  'duplicate-code': 'One code on two batches',
  relabel: 'Vials need new labels',
  'unfit-batch': 'An unfit batch was packed',
  'failed-test': 'An approved batch failed a test',
  'outside-limit': 'Passes outside the limits',
  'needs-coa': 'Not approved without a COA',
  'wrong-product': 'Packed, but not ordered',
  oversold: 'More taken than in stock',
  recount: 'Recount needed',
  'duplicate-order': 'One number on two orders',
  'order-changed': 'An order changed after packing',
  'packed-twice': 'Packed on two devices',
  'store-not-told': 'The store was not told',
  'not-restored': 'Missing since the restore',
  'disk-low': "The server's disk is nearly full",
  'backup-failed': 'The daily backup failed',
  'backup-not-copied': 'Download a backup',
};

export interface Remedy {
  label: string;
  apply(tablet: Tablet, force: boolean): Promise<unknown>;
}

export function refusedCommandOf({
  refusedCommand,
}: AttentionItem): { name?: unknown; input?: unknown } | undefined {
  return refusedCommand === null ? undefined : (JSON.parse(refusedCommand) as object);
}

export function maySettle(item: AttentionItem, isOwner: boolean): boolean {
  return isOwner || packerMay(item) === 'settle';
}

/** The one-tap fixes for an entry. */
export function remediesFor(group: ItemGroup): Remedy[] {
  const [item] = group;
  const { fixes, kind, subjectId } = item;
  if (kind === 'held') return [{ label: 'Record it', apply: (tablet) => tablet.acceptHeld(group) }];
  const refused = refusedCommandOf(item);
  if (kind === 'duplicate-code' && subjectId)
    return [{ label: 'Give it a new code', apply: (tablet) => giveNewCode(tablet, subjectId) }];
  if (refused) return [{ label: 'Try again', apply: (tablet, force) => runByName(tablet, refused, force) }];
  return fixes.map(({ label, steps }) => ({
    label,
    async apply(tablet, force) {
      for (const step of steps) await runByName(tablet, step, force || step.force === true);
    },
  }));
}

/** The label of the button that settles an item as it stands. One that misleads customers or stock until it is answered has none. */
export function dismissalOf({ kind, fixes }: AttentionItem): string | undefined {
  if (kind === 'relabel' || kind === 'duplicate-code' || (kind === 'packed-twice' && fixes.length > 0))
    return undefined;
  if (kind === 'refused' || kind === 'held' || kind === 'deleted') return 'Discard';
  return fixes.length > 0 ? 'Keep as it is' : 'Mark as handled';
}

const SCREENS: Record<string, { label: string; pathOf(id: string): string }> = {
  backups: { label: 'Open Backups', pathOf: () => '/settings/backups' },
  store: { label: 'Open Store settings', pathOf: () => '/settings/store' },
  peptides: { label: 'Open Peptides', pathOf: () => '/peptides' },
  batches: { label: 'Open the batch', pathOf: (id) => `/batches/${id}` },
  inventoryItems: { label: 'Open Inventory', pathOf: (id) => `/inventory?item=${id}` },
  orders: { label: 'Open the order', pathOf: (id) => `/coa-tracking?order=${id}` },
};

export function screenOf({
  subjectTable,
  subjectId,
  kind,
}: AttentionItem): { label: string; to: string } | undefined {
  const screen = SCREENS[subjectTable ?? ''];
  return screen && subjectId && kind !== 'deleted'
    ? { label: screen.label, to: screen.pathOf(subjectId) }
    : undefined;
}

async function runByName(
  tablet: Tablet,
  { name, input }: { name?: unknown; input?: unknown },
  force: boolean,
): Promise<void> {
  const command = COMMANDS.get(String(name));
  if (!command) throw new Refusal('invalid', 'This version of the app does not know that kind of change');
  await tablet.run(command, input, { force });
}

async function giveNewCode(tablet: Tablet, id: string): Promise<void> {
  const batchCode = await tablet.view.read(async (rows) => {
    const batch = await rows.get('batches', id);
    if (batch?.deletedAt !== null || !(await sharesItsCode(rows, batch))) return undefined;
    const peptide = await rows.get('peptides', batch.peptideId);
    return peptide && generateBatchCode(rows, peptide);
  });
  // If either batch has been deleted since, the code is no longer shared, and its labels are good.
  if (batchCode) await tablet.run(recodeBatch, { id, batchCode });
}
