import { Button, Field, makeStyles } from '@fluentui/react-components';
import { AddRegular, DismissRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import { byNameAndDose, productName, type Peptide } from '#shared-types/peptides/peptide.ts';
import {
  contentsField,
  MAX_BUNDLE_PRODUCTS,
  vialsEachField,
  type Contents,
} from '#shared-types/product-matching/product-link.ts';
import { newId } from '#shared-types/values/random.ts';
import { asWhole } from '#shared-types/values/typed-number.ts';
import { IconButton } from '../../ui/actions.tsx';
import { NumberField, SelectField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { asText, eachLine, readForm, required } from '../../ui/forms/read-form.ts';
import { useForm } from '../../ui/forms/use-form.ts';
import { Row } from '../../ui/page.tsx';
import { Quiet } from '../../ui/text.tsx';

/** No row's id holds a space. */
const NO_BATCH = 'no batch';

const useStyles = makeStyles({
  part: { display: 'flex', alignItems: 'start', gap: '8px' },
  product: { flexGrow: 1, minWidth: 0, '& select': { width: '100%' } },
  vials: { flex: '0 0 76px', '& .fui-Input': { minWidth: 0 } },
  remove: { marginTop: '26px' },
});

interface Part {
  key: string;
  peptideId: string;
  vials: string;
}

interface ProductDialogProps {
  /** What the store calls it. */
  title: string;
  sku: string;
  peptides: readonly Peptide[];
  /** Offered first. */
  likely: readonly Peptide[];
  /** What it is taken to hold now, if that is known. */
  contents: Contents | undefined;
  /** The vials that its title gives. Undefined if a person must say. */
  packSize: number | undefined;
  onSave(contents: Contents): Promise<unknown>;
  onClose(): void;
}

/** Says what one unit of a store product holds: a vial, a kit, a bundle, or nothing with a batch. */
export function ProductDialog(props: ProductDialogProps): ReactElement {
  const { title, sku, peptides, likely, contents, packSize, onSave, onClose } = props;
  const styles = useStyles();
  const partOf = (peptideId: string, vials = packSize): Part => ({
    key: newId(),
    peptideId,
    vials: String(vials ?? ''),
  });
  const form = useForm(() => ({
    parts: contents?.length
      ? contents.map(({ peptideId, vials }) => partOf(peptideId, vials ?? undefined))
      : [partOf(contents ? NO_BATCH : '')],
  }));
  const { parts } = form.values;
  const isBundle = parts.length > 1;
  const hasNoBatch = parts[0]?.peptideId === NO_BATCH;
  const labels = new Map([
    ['', 'Choose a product'],
    ...[...likely, ...peptides.toSorted(byNameAndDose)].map((each) => [each.id, productName(each)] as const),
    ...(isBundle ? [] : [[NO_BATCH, 'Not a peptide: it needs no batch'] as const]),
  ]);

  function save(): Promise<unknown> {
    if (hasNoBatch) return onSave([]);
    const read = readForm(
      form.values,
      {},
      {
        parts: eachLine(({ peptideId, vials }: Part) => ({
          peptideId: required(asText)(peptideId),
          vials: parseOrRefuse(vialsEachField, required(asWhole)(vials)),
        })),
      },
    );
    return onSave(parseOrRefuse(contentsField, read.parts));
  }

  return (
    <FormDialog
      title="Which product is this?"
      size="small"
      submitLabel="Remember"
      pendingLabel="Saving..."
      isSubmitDisabled={parts.some(({ peptideId }) => peptideId === '')}
      failure="Failed to confirm the product"
      {...{ form, save, onClose }}
    >
      <div>
        The store calls it <b>{title}</b>
        {sku && ` (SKU ${sku})`}. What is in each one that a customer orders?
      </div>
      {parts.map((part, index) => {
        const change = (changes: Partial<Part>): void =>
          form.update({ parts: parts.with(index, { ...part, ...changes }) });
        const [error, suffix] = [form.errorAt('parts', part.key), index === 0 ? '' : ` ${index + 1}`];
        return (
          <div key={part.key}>
            <div className={styles.part}>
              <div className={styles.product}>
                <SelectField
                  label={`Product${suffix}`}
                  name="peptideId"
                  options={[...labels.keys()]}
                  labelOf={(id) => labels.get(id) ?? id}
                  value={part.peptideId}
                  error={undefined}
                  onChange={(peptideId) => change({ peptideId })}
                />
              </div>
              {!hasNoBatch && (
                <div className={styles.vials}>
                  <NumberField
                    label={`Vials${suffix}`}
                    name="vials"
                    value={part.vials}
                    error={undefined}
                    aria-invalid={error !== undefined}
                    onChange={(vials) => change({ vials })}
                  />
                </div>
              )}
              {isBundle && (
                <IconButton
                  label={`Remove product ${index + 1}`}
                  className={styles.remove}
                  icon={<DismissRegular />}
                  onClick={() => form.update({ parts: parts.toSpliced(index, 1) })}
                />
              )}
            </div>
            {error && <Field validationMessage={error} />}
          </div>
        );
      })}
      {!hasNoBatch && parts.length < MAX_BUNDLE_PRODUCTS && (
        <Row>
          <Button icon={<AddRegular />} onClick={() => form.update({ parts: [...parts, partOf('', 1)] })}>
            Add another product
          </Button>
        </Row>
      )}
      <Quiet>This holds for every order and every device. You can change it later.</Quiet>
    </FormDialog>
  );
}
