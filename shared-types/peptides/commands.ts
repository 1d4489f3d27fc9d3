import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { editInput, mergeEdit } from '../commands/edit.ts';
import { Refusal } from '../commands/refusal.ts';
import { isLive } from '../commands/row-source.ts';
import { findLive, mustBeNew, mustGet, mustGetEvenDeleted } from '../commands/store.ts';
import { deleteRow, restoreRow } from '../commands/tombstones.ts';
import { rowId } from '../values/fields.ts';
import { counted } from '../values/words.ts';
import { askAboutPeptide } from './peptide-questions.ts';
import { PEPTIDE_LABELS, peptideFields, productName } from './peptide.ts';

export const createPeptide = defineCommand({
  name: 'peptides.create',
  title: 'Add a peptide',
  input: peptideFields.extend({ id: rowId, imageFile: peptideFields.shape.imageFile.default(null) }),
  async run(store, peptide) {
    await mustBeNew(store, 'peptides', peptide.id);
    await askAboutPeptide(store, store.create('peptides', peptide));
  },
});

export const editPeptide = defineCommand({
  name: 'peptides.edit',
  title: 'Edit a peptide',
  input: editInput(peptideFields),
  async run(store, edit) {
    const peptide = await mustGet(store, 'peptides', edit.id);
    const target = {
      table: 'peptides',
      title: productName(peptide),
      labels: PEPTIDE_LABELS,
      commands: 'peptides',
    } as const;
    const edited = mergeEdit(store, peptide, edit, target);
    await askAboutPeptide(store, edited, peptide);
    store.put('peptides', edited);
  },
});

export const deletePeptide = defineCommand({
  name: 'peptides.delete',
  title: 'Delete a peptide',
  input: z.object({ id: rowId }),
  async run(store, { id }) {
    const peptide = await mustGet(store, 'peptides', id);
    if (!isLive(peptide)) return;
    const refuse = (reason: string): Refusal =>
      new Refusal('in_use', `${productName(peptide)} cannot be deleted: it has ${reason}`);
    const batches = await findLive(store, 'batches', 'peptideId', id);
    if (batches.length > 0) throw refuse(counted(batches.length, 'batch', 'batches'));
    const items = await findLive(store, 'inventoryItems', 'peptideId', id);
    if (items.length > 0) throw refuse(counted(items.length, 'inventory item'));
    deleteRow(store, 'peptides', peptide);
  },
});

export const restorePeptide = defineCommand({
  name: 'peptides.restore',
  title: 'Restore a peptide',
  input: z.object({ id: rowId }),
  async run(store, { id }) {
    await restoreRow(store, 'peptides', await mustGetEvenDeleted(store, 'peptides', id));
  },
});

export const peptideCommands = [createPeptide, editPeptide, deletePeptide, restorePeptide];
