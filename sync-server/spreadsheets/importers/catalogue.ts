import type { Knex } from 'knex';
import { formatDose, productName, type Peptide } from '#shared-types/peptides/peptide.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { withoutInvisibles } from '#shared-types/values/invisible-characters.ts';
import { selectLive } from '../../data/rows.ts';
import { splitProductName } from '../cells/doses.ts';
import type { Findings } from '../findings.ts';

/** How a row names a peptide. With no dose, the name may end in one, as the screens write it. */
interface PeptideNaming {
  row: number;
  peptideName?: string;
  dose?: number;
  doseUnit?: string;
}

/** Names match whatever their case, spaces and dashes. */
export function nameKeyOf(name: string): string {
  return withoutInvisibles(name)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Pd}]/gu, '');
}

export function productKeyOf({
  name,
  dose,
  doseUnit,
}: {
  name: string;
  dose: number;
  doseUnit: string;
}): string {
  return `${nameKeyOf(name)} ${dose} ${doseUnit}`;
}

/** The shop's peptides, as a file names them. */
export class Catalogue {
  readonly byId: Map<string, Peptide>;
  readonly #byName: Map<string, Peptide[]>;
  readonly #byProductName: Map<string, Peptide[]>;

  constructor(peptides: Peptide[]) {
    this.byId = new Map(peptides.map((peptide) => [peptide.id, peptide]));
    this.#byName = groupBy(peptides, ({ name }) => nameKeyOf(name));
    this.#byProductName = groupBy(peptides, (peptide) => nameKeyOf(productName(peptide)));
  }

  static async read(db: Knex): Promise<Catalogue> {
    return new Catalogue(await selectLive(db, 'peptides').orderBy(['createdAt', 'id']));
  }

  /** Oldest first. */
  matching({ peptideName = '', dose, doseUnit }: Omit<PeptideNaming, 'row'>): Peptide[] {
    const key = nameKeyOf(peptideName);
    return (this.#byName.get(key) ?? this.#byProductName.get(key) ?? this.#byDoseInName(peptideName)).filter(
      (peptide) =>
        peptide.dose === (dose ?? peptide.dose) && peptide.doseUnit === (doseUnit ?? peptide.doseUnit),
    );
  }

  /** The one product that a row names. Otherwise undefined, and the problem is reported. */
  find(naming: PeptideNaming, findings: Findings): Peptide | undefined {
    const { row, peptideName, dose, doseUnit = '' } = naming;
    const matches = this.matching(naming);
    if (new Set(matches.map(productKeyOf)).size === 1) return matches[0];
    const named = dose === undefined ? peptideName : `${peptideName} ${dose}${doseUnit}`;
    const doses = this.matching({ peptideName: splitProductName(peptideName ?? '')?.name ?? peptideName })
      .map(formatDose)
      .join(', ');
    const message =
      matches.length > 0
        ? `“${named}” could be several peptides (${doses}). Give its dose and unit.`
        : `There is no peptide “${named}”${doses && `, only ${doses}`}. Add it, or import your peptides first.`;
    findings.problem({ row, column: 'peptideName', message });
    return undefined;
  }

  /** For a dose that is not written as the screens write it, as in "HCG (5,000 iu)". */
  #byDoseInName(peptideName: string): Peptide[] {
    const product = splitProductName(peptideName);
    return (product && this.#byProductName.get(nameKeyOf(productName(product)))) ?? [];
  }
}
