import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { editInput, mergeEdit } from '../commands/edit.ts';
import { Refusal } from '../commands/refusal.ts';
import { isLive } from '../commands/row-source.ts';
import { deleteRow, restoreRow } from '../commands/tombstones.ts';
import { findLive, mustBeNew, mustGet, mustGetEvenDeleted } from '../commands/transaction.ts';
import { NO_PRODUCT_LIMITS, productLimitFields } from '../lab-reports/limits.ts';
import { rowId } from '../values/fields.ts';
import { withDefaults } from '../values/objects.ts';
import { counted } from '../values/words.ts';
import { askAboutPeptide } from './peptide-questions.ts';
import { PEPTIDE_LABELS, peptideFields, productName, slugOf } from './peptide.ts';

export const createPeptide = defineCommand({
  name: 'peptides.create',
  title: 'Add a peptide',
  input: peptideFields.extend({
    ...productLimitFields.partial().shape,
    id: rowId,
    imageFile: peptideFields.shape.imageFile.default(null),
  }),
  async run(tx, peptide) {
    await mustBeNew(tx, 'peptides', peptide.id);
    await askAboutPeptide(
      tx,
      tx.create('peptides', { ...withDefaults(NO_PRODUCT_LIMITS, peptide), slug: slugOf(peptide) }),
    );
  },
});

export const editPeptide = defineCommand({
  name: 'peptides.edit',
  title: 'Edit a peptide',
  input: editInput(peptideFields),
  async run(tx, edit) {
    const peptide = await mustGet(tx, 'peptides', edit.id);
    const target = { table: 'peptides', title: productName(peptide), labels: PEPTIDE_LABELS } as const;
    const edited = mergeEdit(tx, peptide, edit, target);
    await askAboutPeptide(tx, edited, peptide);
    tx.put('peptides', edited);
  },
});

export const deletePeptide = defineCommand({
  name: 'peptides.delete',
  title: 'Delete a peptide',
  input: z.object({ id: rowId }),
  async run(tx, { id }) {
    const peptide = await mustGet(tx, 'peptides', id);
    if (!isLive(peptide)) return;
    const refuse = (reason: string): Refusal =>
      new Refusal('in_use', `${productName(peptide)} cannot be deleted: it has ${reason}`);
    const batches = await findLive(tx, 'batches', 'peptideId', id);
    if (batches.length > 0) throw refuse(counted(batches.length, 'batch', 'batches'));
    const items = await findLive(tx, 'inventoryItems', 'peptideId', id);
    if (items.length > 0) throw refuse(counted(items.length, 'inventory item'));
    deleteRow(tx, 'peptides', peptide);
  },
});

export const restorePeptide = defineCommand({
  name: 'peptides.restore',
  title: 'Restore a peptide',
  input: z.object({ id: rowId }),
  async run(tx, { id }) {
    await restoreRow(tx, 'peptides', await mustGetEvenDeleted(tx, 'peptides', id));
  },
});

export const peptideCommands = [createPeptide, editPeptide, deletePeptide, restorePeptide];
