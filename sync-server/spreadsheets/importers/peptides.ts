import { createPeptide, editPeptide } from '#shared-types/peptides/commands.ts';
import { PEPTIDE_LABELS, productName, type PeptideFields } from '#shared-types/peptides/peptide.ts';
import { suggestPrefix } from '#shared-types/peptides/prefix.ts';
import { NEEDED_COLUMNS } from '#shared-types/spreadsheets/columns.ts';
import type { FileRow } from '../reading/read-rows.ts';
import { Catalogue, productKeyOf } from './catalogue.ts';
import { combined, hasValues, leaveAlone, runForRow, type Importer } from './importer.ts';
import { countUpdate, editFor, formerValuesOf } from './updates.ts';

type Product = Pick<PeptideFields, 'name' | 'dose' | 'doseUnit'>;

function productOf({ name, dose, doseUnit = 'mg' }: FileRow<'peptides'>): Product {
  return { name, dose, doseUnit } as Product;
}

export const peptideImporter: Importer<'peptides'> = {
  keyOf: (row, findings) =>
    hasValues<'peptides'>(findings, row, NEEDED_COLUMNS.peptides) ? productKeyOf(productOf(row)) : undefined,

  async prepare(pass, groups) {
    const { writer, findings } = pass;
    const catalogue = await Catalogue.read(writer.trx);
    const matchesOf = ({ name, dose, doseUnit }: FileRow<'peptides'>) =>
      catalogue.matching({ peptideName: name, dose, doseUnit });
    const known = groups.flatMap(([first]) => matchesOf(first));
    const formerValues = await formerValuesOf(writer.trx, known);

    return async (group) => {
      const [first] = group;
      const [stored, another] = matchesOf(first);
      const product = productOf(first);
      const record = productName(stored ?? product);
      if (another)
        return leaveAlone(
          pass,
          first.row,
          `${record} fits several of the shop's peptides, so none was changed.`,
        );
      const { row, prefix } = combined(findings, record, group, ['name']);

      if (stored) {
        const update = { row, record, stored, wanted: { prefix }, labels: PEPTIDE_LABELS, formerValues };
        const { edit, details } = editFor<PeptideFields>(pass, update);
        if (details.length > 0) await runForRow(pass, row, editPeptide, edit);
        return countUpdate(pass, row, record, details);
      }
      if (!first.doseUnit) findings.noteOnce({ message: 'Doses with no unit are taken as mg.' });
      const peptide = {
        ...product,
        id: writer.stored.newId(),
        prefix: prefix ?? suggestPrefix(product.name, product.dose),
      };
      await runForRow(pass, row, createPeptide, peptide);
      findings.change({ row, action: 'create', record, details: `Prefix ${peptide.prefix}` });
    };
  },
};
