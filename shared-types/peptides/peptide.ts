import { z } from 'zod';
import { LIMIT_LABELS, NO_PRODUCT_LIMITS, productLimitFields } from '../lab-reports/limits.ts';
import { naturalOrder } from '../search/natural-order.ts';
import { fileHash, oneOf, requiredText, rowBasics } from '../values/fields.ts';
import { isolated } from '../values/text-direction.ts';

export const DOSE_UNITS = ['mg', 'mcg', 'IU', 'mL'] as const;
export const MAX_PREFIX_LENGTH = 20;

const DOSE_RANGE = 'Dose must be a number from 0.001 to 1,000,000';

export const peptideFields = z.object({
  name: requiredText('Name', 200),
  dose: z.number('Dose must be a number').min(0.001, DOSE_RANGE).max(1_000_000, DOSE_RANGE),
  doseUnit: oneOf('Dose unit', DOSE_UNITS),
  prefix: z
    .string('Prefix is required')
    .toUpperCase()
    .pipe(
      requiredText('Prefix', MAX_PREFIX_LENGTH).regex(
        /^\P{C}*$/u,
        'Prefix must hold only printable characters',
      ),
    ),
  imageFile: fileHash.nullable(),
  ...productLimitFields.shape,
});
export type PeptideFields = z.infer<typeof peptideFields>;

export const peptideRow = z.object({
  ...rowBasics,
  ...peptideFields.shape,
  /** Its address in the COA library. It is made once, so that links outlive a new name. */
  slug: z.string(),
});
export type Peptide = z.infer<typeof peptideRow>;

export const PEPTIDE_LABELS: Record<keyof PeptideFields, string> = {
  name: 'Name',
  dose: 'Dose',
  doseUnit: 'Dose unit',
  prefix: 'Prefix',
  imageFile: 'Image',
  ...LIMIT_LABELS,
};

/** For holding titles against a product that is yet to be added. */
export function unsavedPeptide(product: Pick<Peptide, 'name' | 'dose' | 'doseUnit'>, id: string): Peptide {
  return {
    ...product,
    ...NO_PRODUCT_LIMITS,
    id,
    slug: '',
    prefix: '',
    imageFile: null,
    createdAt: '',
    deletedAt: null,
  };
}

/** "bpc-157-10mg-3f9a1c". A part of the id keeps it unique, even when two tablets add one product offline. */
export function slugOf({
  id,
  name,
  dose,
  doseUnit,
}: Pick<Peptide, 'id' | 'name' | 'dose' | 'doseUnit'>): string {
  const words = `${name.slice(0, 60)}-${dose}${doseUnit}-${id.slice(0, 6)}`.match(/[A-Za-z\d]+/g) ?? [];
  return words.join('-').toLowerCase();
}

export function formatDose({ dose, doseUnit }: Pick<Peptide, 'dose' | 'doseUnit'>): string {
  return `${dose}${doseUnit}`;
}

/** The order of every list of products. 500mcg comes before 2mg. */
export function byNameAndDose(a: Peptide, b: Peptide): number {
  const size = ({ dose, doseUnit }: Peptide): number => (doseUnit === 'mcg' ? dose / 1000 : dose);
  return naturalOrder(a.name, b.name) || size(a) - size(b);
}

/** "BPC-157 10mg" */
export function productName(peptide: Pick<Peptide, 'name' | 'dose' | 'doseUnit'>): string {
  return `${isolated(peptide.name)} ${formatDose(peptide)}`;
}
