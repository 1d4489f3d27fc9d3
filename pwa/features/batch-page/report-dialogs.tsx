import type { ReactElement } from 'react';
import type { Batch } from '#shared-types/batches/batch.ts';
import { failedTests, nameTests } from '#shared-types/batches/lab-tests.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { FILE_RULES } from '#shared-types/files/file-rules.ts';
import { editReport, restoreReport, withdrawReport } from '#shared-types/lab-reports/commands.ts';
import {
  nameReport,
  reportFields,
  type LabReport,
  type ReportFields,
} from '#shared-types/lab-reports/lab-report.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { FileField, newFiles } from '../../domain-ui/file-field.tsx';
import { ReportFormFields } from '../../domain-ui/lab-reports/report-fields.tsx';
import { REPORT_READERS, reportValuesOf } from '../../domain-ui/lab-reports/report-values.ts';
import { useLimits } from '../../domain-ui/lab-reports/use-limits.ts';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { readForm } from '../../ui/forms/read-form.ts';
import { useForm } from '../../ui/forms/use-form.ts';
import { Notice } from '../../ui/notice.tsx';
import type { ReportAction } from './lab-reports-panel.tsx';

/** The batch and the report are as they were when the dialog opened, so that a change made since is noticed. */
interface ReportDialogProps {
  batch: Batch;
  report: LabReport;
  onClose(): void;
}

function EditReportDialog({ batch, report, onClose }: ReportDialogProps): ReactElement {
  const tablet = useTablet();
  const form = useForm(() => reportValuesOf(report));
  const limits = useLimits(batch.peptideId);

  async function save(force: boolean): Promise<void> {
    const edit = editOf<ReportFields>(
      { ...report, stamps: batch.stamps },
      readForm(form.values, reportFields.shape, REPORT_READERS),
    );
    await tablet.run(editReport, edit, { force, files: newFiles(form.values.coaFile) });
  }

  return (
    <FormDialog
      title="Edit Lab Report"
      submitLabel="Update Report"
      pendingLabel="Updating..."
      success="Report updated"
      failure="Failed to update the report"
      {...{ form, save, onClose }}
    >
      <ReportFormFields form={form} limits={limits} />
      <FileField
        label="File"
        hint="A file that you replace is withdrawn: only staff then see it, in the batch’s history"
        rule={FILE_RULES.labReport}
        {...form.bind('coaFile')}
      />
    </FormDialog>
  );
}

function WithdrawReportDialog({ batch, report, onClose }: ReportDialogProps): ReactElement {
  const tablet = useTablet();
  const failed = failedTests(report);
  return (
    <FormDialog
      title="Withdraw Lab Report"
      size="small"
      isDestructive
      submitLabel="Withdraw"
      pendingLabel="Withdrawing..."
      success="Report withdrawn"
      failure="Failed to withdraw the report"
      save={() => tablet.run(withdrawReport, { id: report.id, stamps: batch.stamps })}
      onClose={onClose}
    >
      <span>
        Withdraw {nameReport(report)} from batch {batch.batchCode}? Do this only if it was added by mistake.
        Customers will no longer see it or its results, and staff still will.
      </span>
      {failed.length > 0 && (
        <Notice intent="warning">
          It failed {nameTests(failed)}. Without it, the batch may show “Product Verified”.
        </Notice>
      )}
    </FormDialog>
  );
}

function RestoreReportDialog({ batch, report, onClose }: ReportDialogProps): ReactElement {
  const tablet = useTablet();
  return (
    <FormDialog
      title="Restore Lab Report"
      size="small"
      submitLabel="Restore Report"
      pendingLabel="Restoring..."
      success="Report restored"
      failure="Failed to restore the report"
      save={() => tablet.run(restoreReport, { id: report.id })}
      onClose={onClose}
    >
      <span>
        Put {nameReport(report)} back on batch {batch.batchCode}? Customers will see it and its results again.
      </span>
    </FormDialog>
  );
}

const DIALOGS = { edit: EditReportDialog, withdraw: WithdrawReportDialog, restore: RestoreReportDialog };

export function ReportDialog({
  action,
  ...props
}: ReportDialogProps & { action: ReportAction }): ReactElement {
  const Dialog = DIALOGS[action];
  return <Dialog {...props} />;
}
