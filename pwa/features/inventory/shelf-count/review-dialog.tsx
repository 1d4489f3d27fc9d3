import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { stepOf, type Step } from '#shared-types/commands/steps.ts';
import { editInventoryItem } from '#shared-types/inventory/commands.ts';
import { counted, formatCount } from '#shared-types/values/words.ts';
import { useTablet } from '../../../data/tablet-context.ts';
import { VialList } from '../../../domain-ui/batch-list.tsx';
import { FormSection } from '../../../ui/forms/fields.tsx';
import { FormDialog } from '../../../ui/forms/form-dialog.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { Tag } from '../../../ui/tag.tsx';
import { nameOf, overtakenBy, signed, type CountedItem } from './counted-item.ts';
import type { CountDraft } from './use-count-draft.ts';

interface ReviewDialogProps {
  items: CountedItem[];
  /** Items with stock on record that were not counted. */
  uncounted: number;
  draft: CountDraft;
  onSaved(): void;
  onClose(): void;
}

export function ReviewDialog({ items, uncounted, draft, onSaved, onClose }: ReviewDialogProps): ReactElement {
  const tablet = useTablet();
  const doubtful = items.filter((each) => each.found === undefined || overtakenBy(each.entry, each));
  const differing = items.filter((each) => !doubtful.includes(each) && each.found !== each.seenLevel);
  const agreeing = items.length - doubtful.length - differing.length;
  const draftedIds = Object.keys(draft.tallies);
  const deleted = draftedIds.length - items.length;

  async function save(force: boolean): Promise<void> {
    await tablet.runAll(items.map(stepFor), { force });
    draft.forget(draftedIds);
  }

  return (
    <FormDialog
      title="Review the Count"
      submitLabel="Save Count"
      pendingLabel="Saving..."
      isSubmitDisabled={items.length === 0}
      success={`Count of ${counted(items.length, 'item')} saved`}
      failure="Failed to save the count"
      {...{ save, onSaved, onClose }}
    >
      <span>
        {counted(items.length, 'item')} counted: {counted(agreeing, 'agrees', 'agree')} with the record.
        {uncounted > 0 && ` ${counted(uncounted, 'item')} not counted will be left alone.`}
      </span>
      {deleted > 0 && (
        <Notice intent="warning">
          {counted(deleted, 'counted item has', 'counted items have')} been deleted since, and will be left
          out.
        </Notice>
      )}
      {doubtful.length > 0 && (
        <FormSection title="Worth counting again">
          <VialList
            label="Worth counting again"
            rows={doubtful.map((each) => ({
              ...rowOf(each),
              note: doubtAbout(each),
              end: <Button onClick={() => draft.forget([each.entry.item.id])}>Clear</Button>,
            }))}
          />
        </FormSection>
      )}
      {differing.length > 0 && (
        <FormSection title="Differences" note="Booked as adjustments">
          <VialList
            label="Differences"
            rows={differing.map((each) => ({
              ...rowOf(each),
              note: figuresOf(each),
              end: <Tag tone="caution">{signed((each.found ?? 0) - each.seenLevel)}</Tag>,
            }))}
          />
        </FormSection>
      )}
    </FormDialog>
  );
}

function stepFor({ entry, found, typed, seenLevel, seenCountId }: CountedItem): Step {
  if (found === undefined)
    throw new Refusal('invalid', `${nameOf(entry)}: “${typed}” is not a number of vials`);
  const count = { counted: found, seenLevel, seenCountId, reason: 'Shelf count' };
  return stepOf(editInventoryItem, { id: entry.item.id, changes: {}, base: {}, count }, nameOf(entry));
}

function rowOf({ entry: { item, product } }: CountedItem): { key: string; product: string; code: string } {
  return { key: item.id, product, code: item.batchNumber };
}

function figuresOf({ entry: { item }, found = 0, seenLevel }: CountedItem): string {
  return `${item.location && `${item.location}: `}${formatCount(found)} found, ${formatCount(seenLevel)} on record`;
}

function doubtAbout(each: CountedItem): string {
  const { entry, found, typed, seenLevel } = each;
  const { stockLevel } = entry.item;
  if (found === undefined) return `“${typed}” is not a number of vials.`;
  if (overtakenBy(entry, each) === 'count')
    return `${figuresOf(each)}. Another count has been saved since, so the level stays at ${formatCount(stockLevel)}.`;
  const level = formatCount(stockLevel + found - seenLevel);
  return `${figuresOf(each)}. Its stock has moved by ${signed(stockLevel - seenLevel)} since, so the level becomes ${level} and the bell asks for a recount.`;
}
