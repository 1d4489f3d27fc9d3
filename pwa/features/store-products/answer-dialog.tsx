import type { ReactElement } from 'react';
import { unsavedPeptide, type Peptide } from '#shared-types/peptides/peptide.ts';
import { vialsEachIn } from '#shared-types/product-matching/pack-size.ts';
import type { Contents } from '#shared-types/product-matching/product-link.ts';
import { readProductText } from '#shared-types/product-matching/product-text.ts';
import {
  identityOf,
  type Answer,
  type ImportedProduct,
  type NamedProduct,
  type Part,
} from '#shared-types/store/product-import.ts';
import { useTable } from '../../data/use-table.ts';
import { ProductDialog } from '../../domain-ui/packing/product-dialog.tsx';
import { NewPeptideDialog } from './new-peptide-dialog.tsx';

export interface Question {
  product: ImportedProduct;
  kind: 'choose' | 'add';
}

interface AnswerDialogProps {
  question: Question;
  /** Peptides that this import will add, which can be chosen too. */
  toAdd: NamedProduct[];
  onAnswer(contents: NonNullable<Answer['contents']>): void;
  onClose(): void;
}

export function AnswerDialog({ question, toAdd, onAnswer, onClose }: AnswerDialogProps): ReactElement {
  const { title, sku, contents, suggestions } = question.product;
  const stored = useTable('peptides')?.rows ?? [];
  const packSize = vialsEachIn(readProductText(title));
  if (question.kind === 'add') {
    const [asRead] = (contents ? [contents] : suggestions).findLast((parts) => parts.length === 1) ?? [];
    return <NewPeptideDialog {...{ title, asRead, packSize, onAnswer, onClose }} />;
  }

  const suggested = [contents ?? [], ...suggestions].flat();
  const unsaved = [
    ...new Map(
      [...toAdd, ...suggested.filter(({ peptideId }) => peptideId === undefined)].map((each) => [
        identityOf(each),
        each,
      ]),
    ),
  ].map(([identity, each], index) => ({ identity, peptide: unsavedPeptide(each, `new.${index}`) }));
  const peptides: Peptide[] = [...stored, ...unsaved.map(({ peptide }) => peptide)];
  const idOf = (part: Part): string =>
    part.peptideId ?? unsaved.find(({ identity }) => identity === identityOf(part))?.peptide.id ?? '';

  function save(chosen: Contents): Promise<void> {
    const parts = chosen.flatMap(({ peptideId, vials }) => {
      const peptide = peptides.find(({ id }) => id === peptideId);
      if (!peptide) throw new Error('That peptide has just been deleted.');
      const { name, dose, doseUnit } = peptide;
      return { ...(stored.includes(peptide) && { peptideId }), name, dose, doseUnit, vials: vials ?? 1 };
    });
    return Promise.resolve(onAnswer(parts));
  }

  return (
    <ProductDialog
      {...{ title, sku, peptides, packSize, onClose }}
      likely={peptides.filter(({ id }) => suggested.some((part) => idOf(part) === id))}
      contents={(contents ?? suggestions[0])?.map((part) => ({ peptideId: idOf(part), vials: part.vials }))}
      onSave={save}
    />
  );
}
