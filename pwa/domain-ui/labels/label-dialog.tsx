import { Button, makeStyles } from '@fluentui/react-components';
import { DocumentPdfRegular, ImageRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { Refusal, type FieldErrors } from '#shared-types/commands/refusal.ts';
import { asDecimal, asWhole, orNaN } from '#shared-types/values/typed-number.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { download } from '../../ui/download.ts';
import { NumberField, SelectField } from '../../ui/forms/fields.tsx';
import { useForm, type Form } from '../../ui/forms/use-form.ts';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { Modal, ModalContent, ModalFooter } from '../../ui/modal.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Stack } from '../../ui/page.tsx';
import { PHONE } from '../../ui/screen-size.ts';
import { Quiet } from '../../ui/text.tsx';
import { PublicUrlNotice } from '../public-url-notice.tsx';
import { NeedsPublicUrl } from '../public-url-question.tsx';
import { VerdictNotice } from '../verdict-notice.tsx';
import { CodeNotice } from './code-notice.tsx';
import {
  orRefusal,
  runOf,
  savedPrinter,
  SIZE_CHOICES,
  USUAL_PRINTER,
  usualDpi,
  type LabelChoices,
} from './label-choices.ts';
import type { MadeLabel } from './label-maker.ts';
import { LabelPreview } from './label-preview.tsx';
import { LABEL_PRESETS, MAX_COPIES, RESOLUTIONS } from './label-stock.ts';
import { useLabel } from './use-label.ts';

const useStyles = makeStyles({
  columns: {
    display: 'grid',
    gridTemplateColumns: '260px minmax(0, 1fr)',
    alignItems: 'start',
    gap: '16px 24px',
    [PHONE]: { gridTemplateColumns: 'minmax(0, 1fr)' },
  },
  pair: { display: 'grid', gridAutoFlow: 'column', gridAutoColumns: '1fr', alignItems: 'start', gap: '12px' },
});

interface LabelDialogProps {
  entry: BatchEntry;
  onClose(): void;
}

export function LabelDialog(props: LabelDialogProps): ReactElement {
  return (
    <NeedsPublicUrl onCancel={props.onClose}>{(url) => <Labels {...props} publicUrl={url} />}</NeedsPublicUrl>
  );
}

function Labels({ entry, publicUrl, onClose }: LabelDialogProps & { publicUrl: string }): ReactElement {
  const { batch } = entry;
  const form = useForm<LabelChoices>(() => ({
    ...(savedPrinter.read() ?? USUAL_PRINTER),
    copies: String(Math.min(Math.max(entry.available, 1), MAX_COPIES)),
    startSlot: '1',
  }));
  const choices = withPlainNumbers(form.values);
  const outcome = useLabel(entry, publicUrl, choices);
  const label = outcome instanceof Refusal ? undefined : outcome;
  // With no label there is no sheet to judge the slot by, but the number of labels can still be at fault.
  const run = orRefusal(() => runOf(choices, label?.stock ?? LABEL_PRESETS['roll-40x20']));
  const faults = { ...faultsOf(outcome), ...faultsOf(run) };

  async function save(fileName: string, make: (made: MadeLabel) => Blob | Promise<Blob>): Promise<void> {
    if (!label) return;
    download(fileName, await make(label));
    savedPrinter.save(form.values);
  }
  const pdf = useSubmit({
    form,
    save: () => save(`labels-${batch.batchCode}.pdf`, (made) => made.pdf(runOf(choices, made.stock))),
    success: 'Labels downloaded',
    failure: 'Failed to make the labels',
  });
  const png = useSubmit({
    save: () =>
      save(
        `label-${batch.batchCode}-${form.values.dpi}dpi.png`,
        (made) => new Blob([made.png], { type: 'image/png' }),
      ),
    success: 'Label image downloaded',
    failure: 'Failed to make the label image',
  });

  return (
    <Modal title={`Labels for ${batch.batchCode}`} size="large" onClose={onClose}>
      <ModalContent>
        <PublicUrlNotice />
        <CodeNotice batch={batch} />
        <VerdictNotice entry={entry} />
        <div className={useStyles().columns}>
          <LabelFields form={form} faults={faults} />
          <Stack>
            <LabelPreview label={outcome} run={run instanceof Refusal ? undefined : run} />
            {label?.cautions.map((caution) => (
              <Notice key={caution} intent="warning">
                {caution}
              </Notice>
            ))}
            <Quiet>
              Print the PDF at actual size (100%). The PNG is one label, for printers that take only images.
            </Quiet>
          </Stack>
        </div>
      </ModalContent>
      <ModalFooter>
        <Button icon={<ImageRegular />} disabledFocusable={!label} onClick={() => png.submit()}>
          Download PNG
        </Button>
        <Button
          appearance="primary"
          icon={<DocumentPdfRegular />}
          disabledFocusable={!label || pdf.isPending}
          onClick={() => pdf.submit()}
        >
          {pdf.isPending ? 'Making PDF...' : 'Download PDF'}
        </Button>
      </ModalFooter>
    </Modal>
  );
}

function withPlainNumbers(typed: LabelChoices): LabelChoices {
  const plain = (read: () => number): string => String(orNaN(read));
  return {
    ...typed,
    width: plain(() => asDecimal(typed.width, 'mm')),
    height: plain(() => asDecimal(typed.height, 'mm')),
    copies: plain(() => asWhole(typed.copies)),
    startSlot: plain(() => asWhole(typed.startSlot)),
  };
}

function faultsOf(outcome: unknown): FieldErrors {
  return outcome instanceof Refusal ? outcome.faults : {};
}

/** The preview follows the typing, and so do the faults. */
function LabelFields({ form, faults }: { form: Form<LabelChoices>; faults: FieldErrors }): ReactElement {
  const styles = useStyles();
  const { size } = form.values;
  return (
    <Stack>
      <SelectField
        label="Label size"
        options={SIZE_CHOICES}
        labelOf={(choice) => (choice === 'custom' ? 'Custom size' : LABEL_PRESETS[choice].name)}
        {...form.bind('size')}
        onChange={(choice) => form.update({ size: choice, dpi: usualDpi(choice) ?? form.values.dpi })}
      />
      {size === 'custom' && (
        <div className={styles.pair}>
          <NumberField label="Width (mm)" hasDecimals {...form.bind('width')} error={faults.width} />
          <NumberField label="Height (mm)" hasDecimals {...form.bind('height')} error={faults.height} />
        </div>
      )}
      <SelectField
        label="Printer resolution"
        hint="Brother, Dymo and office printers: 300. Most other label printers: 203."
        options={RESOLUTIONS.map((dpi) => `${dpi}` as const)}
        labelOf={(dpi) => `${dpi} dpi`}
        {...form.bind('dpi')}
      />
      <div className={styles.pair}>
        <NumberField label="Labels" {...form.bind('copies')} error={faults.copies} />
        {size !== 'custom' && 'sheet' in LABEL_PRESETS[size] && (
          <NumberField label="Starting slot" {...form.bind('startSlot')} error={faults.startSlot} />
        )}
      </div>
    </Stack>
  );
}
