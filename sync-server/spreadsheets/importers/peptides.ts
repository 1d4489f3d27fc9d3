import { createPeptide, editPeptide } from '#shared-types/peptides/commands.ts';
import {
  formatDose,
  PEPTIDE_LABELS,
  productName,
  type Peptide,
  type PeptideFields,
} from '#shared-types/peptides/peptide.ts';
import { suggestPrefix } from '#shared-types/peptides/prefix.ts';
import { splitProductName, type Product } from '../cells/doses.ts';
import type { FileRow } from '../reading/read-rows.ts';
import { Catalogue, productKeyOf } from './catalogue.ts';
import { combined, hasValues, leaveAlone, noteRepeats, runForRow, type Importer } from './importer.ts';
import { countUpdate, editFor, formerValuesOf } from './updates.ts';

type Values = FileRow<'peptides'>;

/** The dose that a name ends in, unless the row gives another. */
function doseInName({ name = '', dose, doseUnit }: Values): Product | undefined {
  const product = splitProductName(name);
  const agrees =
    product?.dose === (dose ?? product?.dose) && product?.doseUnit === (doseUnit ?? product?.doseUnit);
  return agrees ? product : undefined;
}

function productOf(values: Values): Product {
  const { name, dose, doseUnit = 'mg' } = values;
  return doseInName(values) ?? ({ name, dose, doseUnit } as Product);
}

export const peptideImporter: Importer<'peptides'> = {
  keyOf(values, findings) {
    const { row, name, dose } = values;
    if (!hasValues<'peptides'>(findings, values, ['name'])) return undefined;
    if (dose !== undefined || doseInName(values)) return productKeyOf(productOf(values));
    const message = `Dose is required. Give it in a column, or at the end of “${name}”, as in “Selank 10mg”.`;
    findings.problem({ row, column: 'dose', message });
    return undefined;
  },

  async prepare(job, groups) {
    const { writer, findings } = job;
    const catalogue = await Catalogue.read(writer.trx);
    const matchesOf = ({ name, dose, doseUnit }: Values): Peptide[] =>
      catalogue.matching({ peptideName: name, dose, doseUnit });
    const known = groups.flatMap(([first]) => matchesOf(first));
    const formerValues = await formerValuesOf(writer.trx, known);

    return async (group) => {
      const [first] = group;
      const [stored, another] = matchesOf(first);
      const product = productOf(first);
      const record = productName(stored ?? product);
      noteRepeats(findings, record, group);
      if (another)
        return leaveAlone(
          job,
          first.row,
          `${record} fits several of the shop's peptides, so none was changed.`,
        );
      const { row, prefix } = combined(findings, record, group, ['name']);

      if (stored) {
        const update = { row, record, stored, wanted: { prefix }, labels: PEPTIDE_LABELS, formerValues };
        const { edit, details } = editFor<PeptideFields>(job, update);
        if (details.length > 0) await runForRow(job, row, editPeptide, edit);
        return countUpdate(job, row, record, details);
      }
      const inName = splitProductName(first.name ?? '');
      if (inName && !doseInName(first)) {
        const message = `The name says ${formatDose(inName)}, but the dose is given as ${first.dose}${first.doseUnit ?? ''}.`;
        return findings.problem({ row, column: 'dose', message });
      }
      if (!inName && !first.doseUnit) findings.noteOnce({ message: 'Doses with no unit are taken as mg.' });
      const peptide = {
        ...product,
        id: writer.stored.newId(),
        prefix: prefix ?? suggestPrefix(product.name, product.dose),
      };
      await runForRow(job, row, createPeptide, peptide);
      findings.change({ row, action: 'create', record, details: `Prefix ${peptide.prefix}` });
    };
  },
};
