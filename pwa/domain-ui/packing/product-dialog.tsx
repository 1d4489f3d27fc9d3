import type { ReactElement } from 'react';
import { byNameAndDose, productName } from '#shared-types/peptides/peptide.ts';
import { titleOf } from '#shared-types/product-matching/line-text.ts';
import type { ProductMatch } from '#shared-types/product-matching/match-product.ts';
import type { StoreLine } from '#shared-types/store/store-order.ts';
import { SelectField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { useForm } from '../../ui/forms/use-form.ts';
import { useShelf } from './shelf.ts';

/** No row's id holds a space. */
const NO_BATCH = 'no batch';

interface ProductDialogProps {
  orderId: string;
  line: StoreLine;
  match: ProductMatch;
  onClose(): void;
}

/** Confirms or corrects which peptide a store product is. */
export function ProductDialog({ orderId, line, match, onClose }: ProductDialogProps): ReactElement {
  const { peptides, packer } = useShelf();
  const current = match.certainty === 'certain' ? match.peptides[0]?.id : undefined;
  const form = useForm({ peptideId: match.certainty === 'untracked' ? NO_BATCH : (current ?? '') });
  const { peptideId } = form.values;
  const others = peptides.toSorted(byNameAndDose);
  const labels = new Map([
    ['', 'Choose a product'],
    ...[...match.peptides, ...others].map((peptide) => [peptide.id, productName(peptide)] as const),
    [NO_BATCH, 'Not a peptide: it needs no batch'],
  ]);
  return (
    <FormDialog
      title="Which product is this?"
      size="small"
      form={form}
      save={() => packer.link(orderId, line, peptideId === NO_BATCH ? null : peptideId)}
      submitLabel="Remember"
      pendingLabel="Saving..."
      isSubmitDisabled={peptideId === ''}
      failure="Failed to confirm the product"
      onClose={onClose}
    >
      <div>
        The store calls it <b>{titleOf(line)}</b>
        {line.sku && ` (SKU ${line.sku})`}.
      </div>
      <SelectField
        label="Product"
        hint="This holds for every order and every device. You can change it later."
        options={[...labels.keys()]}
        labelOf={(id) => labels.get(id) ?? id}
        {...form.bind('peptideId')}
      />
    </FormDialog>
  );
}
