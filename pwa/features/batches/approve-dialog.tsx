import { useCallback, useState, type ReactElement } from 'react';
import { hasLabEvidence } from '#shared-types/batches/lab-evidence.ts';
import { LAB_TEST_LABELS, LAB_TESTS, labOutcome } from '#shared-types/batches/lab-tests.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { useLookup } from '../../data/use-lookup.ts';
import { BatchList } from '../../domain-ui/batch-list.tsx';
import { StatusBadge } from '../../domain-ui/status-badge.tsx';
import { CheckboxField, FormSection } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { approvalOf, whyLeftOut } from './approval.ts';

interface ApproveDialogProps {
  entries: BatchEntry[];
  onClose(): void;
}

/** It follows the batches while it is open, so that news of a rejection or a failed test takes one out. */
export function ApproveDialog({ entries, onClose }: ApproveDialogProps): ReactElement {
  const tablet = useTablet();
  const [withUntested, setWithUntested] = useState(false);
  const judge = useCallback(
    async (rows: RowSource) => {
      const found = new Map<BatchEntry, string | undefined>();
      for (const entry of entries)
        found.set(entry, await whyLeftOut(rows, entry, tablet.now().toISOString()));
      return found;
    },
    [entries, tablet],
  );
  // The last answer stays up while the next is worked out.
  const answer = useLookup(judge);
  const [reasons, setReasons] = useState(answer);
  if (answer && answer !== reasons) setReasons(answer);

  const judged = [...(reasons?.keys() ?? [])].filter(({ verdict }) => verdict !== 'verified');
  const doneCount = (reasons?.size ?? 0) - judged.length;
  const leftOut = judged.filter((entry) => reasons?.get(entry));
  const allowed = judged.filter((entry) => !leftOut.includes(entry));
  const tested = allowed.filter(({ batch }) => hasLabEvidence(batch));
  const untested = allowed.filter((entry) => !tested.includes(entry));
  const approving = withUntested ? allowed : tested;
  const batches = counted(approving.length, 'batch', 'batches');

  return (
    <FormDialog
      title="Approve Batches"
      submitLabel={approving.length > 0 ? `Approve ${batches}` : 'Approve'}
      pendingLabel="Approving..."
      isSubmitDisabled={approving.length === 0 || !answer}
      success={`${batches} approved`}
      failure="Failed to approve the batches"
      save={(force) => tablet.runAll(approving.map(approvalOf), { force })}
      onClose={onClose}
    >
      {doneCount > 0 && <span>{counted(doneCount, 'batch is', 'batches are')} approved already.</span>}
      {leftOut.length > 0 && (
        <FormSection title="Left out">
          <BatchList
            label="Left out"
            entries={leftOut}
            noteOf={(entry) => reasons?.get(entry)}
            endOf={(entry) => <StatusBadge entry={entry} />}
          />
        </FormSection>
      )}
      {untested.length > 0 && (
        <FormSection title="No lab results">
          <CheckboxField
            label={`Approve ${counted(untested.length, 'batch', 'batches')} without lab results`}
            hint="Customers will see “Product Verified”, and that no results or certificate are on file."
            name="withUntested"
            value={withUntested}
            error={undefined}
            onChange={setWithUntested}
          />
          <BatchList label="No lab results" entries={untested} />
        </FormSection>
      )}
      {tested.length > 0 && (
        <FormSection title="Ready" note="Their labels will show “Product Verified”">
          <BatchList label="Ready" entries={tested} noteOf={evidenceOf} />
        </FormSection>
      )}
    </FormDialog>
  );
}

/** "Purity 99.2% · Endotoxin passed · COA" */
function evidenceOf({ batch }: BatchEntry): string {
  const results = LAB_TESTS.filter((name) => labOutcome(batch[name]) === 'passed').map(
    (name) => `${LAB_TEST_LABELS[name]} ${batch[name].result || 'passed'}`,
  );
  return [...(results.length > 0 ? results : ['No results']), batch.coaFile ? 'COA' : 'No COA'].join(' · ');
}
