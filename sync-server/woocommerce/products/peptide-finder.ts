import { isLive } from '#shared-types/commands/row-source.ts';
import { productName, unsavedPeptide, type Peptide } from '#shared-types/peptides/peptide.ts';
import { doseOf, isSameDose } from '#shared-types/product-matching/doses.ts';
import { matchProduct } from '#shared-types/product-matching/match-product.ts';
import type { Contents } from '#shared-types/product-matching/product-link.ts';
import { identityOf, type NamedProduct, type Part } from '#shared-types/store/product-import.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { readTitle, type ReadPart } from './read-title.ts';

interface Finding {
  part: Part;
  doubt?: string;
  /** What it is by its title alone, where `part` is a peptide that it only may be. */
  asRead?: Part;
}

/** Finds the peptide that a title means, among the shop's own and those that this import is about to add. */
export class PeptideFinder {
  readonly #stored: Map<string, Peptide>;
  readonly #byIdentity: Map<string, Peptide[]>;
  /** Live ones. One that is yet to be added has no id. */
  readonly #catalogue: Peptide[];
  /** What linked products of each name and dose are, which outlasts a renaming here. */
  readonly #linked = new Map<string, Set<Peptide>>();

  constructor(peptides: readonly Peptide[]) {
    this.#stored = new Map(peptides.map((peptide) => [peptide.id, peptide]));
    this.#byIdentity = groupBy(peptides, identityOf);
    this.#catalogue = peptides.filter(isLive);
  }

  partsOf(contents: Contents): Part[] {
    return contents.flatMap(({ peptideId, vials }) => {
      const peptide = this.#stored.get(peptideId);
      return peptide ? partOf(peptide, vials) : [];
    });
  }

  learn(title: string, contents: Contents): void {
    const [read, ...others] = readTitle(title).parts ?? [];
    const peptide = this.#stored.get(contents[0]?.peptideId ?? '');
    if (read && peptide && others.length === 0 && contents.length === 1) this.#remember(read, peptide);
  }

  find(read: ReadPart): Finding {
    const identity = identityOf(read);
    const namesakes = this.#byIdentity.get(identity) ?? [];
    const own = namesakes.find(isLive);
    const asRead = partOf(own ?? { ...read, id: '' }, read.vials);
    const maybe = (peptide: Peptide, doubt: string): Finding => ({
      part: partOf(peptide, read.vials),
      doubt,
      asRead,
    });

    const linked = [...(this.#linked.get(identity) ?? [])];
    const [sibling, ...rivals] = linked.filter(isLive);
    if (sibling) {
      const hasItsDose = [doseOf(read), ...read.partDoses].some((dose) => isSameDose(dose, doseOf(sibling)));
      const isOnly = rivals.length === 0 && (!own || identityOf(sibling) === identity);
      return hasItsDose && isOnly
        ? { part: partOf(sibling, read.vials) }
        : maybe(sibling, `Another product of this name is linked to ${productName(sibling)}.`);
    }
    const deleted = own ? undefined : (linked[0] ?? namesakes[0]);
    if (deleted) return { part: asRead, doubt: `${productName(deleted)} was deleted here.` };

    const byOnePart = this.#byOnePart(read);
    if (byOnePart)
      return maybe(byOnePart, `It may be ${productName(byOnePart)}, if that dose is of one of its parts.`);
    if (own) return { part: asRead };
    const line = { id: 0, name: productName(read), sku: '', attributes: [], quantity: 1 };
    const [alike] = matchProduct(line, this.#catalogue).peptides;
    return alike ? maybe(alike, `It may be ${productName(alike)} under another name.`) : { part: asRead };
  }

  /** Later titles are held against what this one will add. */
  accept(read: ReadPart, { peptideId }: Part): void {
    const identity = identityOf(read);
    const known = this.#stored.get(peptideId ?? '') ?? this.#byIdentity.get(identity)?.find(isLive);
    const peptide = known ?? unsavedPeptide(read, '');
    if (!known) {
      this.#catalogue.push(peptide);
      this.#byIdentity.set(identity, [peptide]);
    }
    this.#remember(read, peptide);
  }

  #remember(read: NamedProduct, peptide: Peptide): void {
    const identity = identityOf(read);
    this.#linked.set(identity, (this.#linked.get(identity) ?? new Set<Peptide>()).add(peptide));
  }

  /** A shop may have filed "5mg/5mg" as 5 mg, unless that peptide is known to be another store product. */
  #byOnePart({ name, partDoses: [dose] }: ReadPart): Peptide | undefined {
    if (!dose) return undefined;
    const line = { id: 0, name, sku: '', attributes: [], quantity: 1 };
    const unclaimed = this.#catalogue.filter(
      (peptide) => isSameDose(dose, doseOf(peptide)) && !this.#linked.get(identityOf(peptide))?.has(peptide),
    );
    return matchProduct(line, unclaimed).peptides[0];
  }
}

function partOf({ id, name, dose, doseUnit }: NamedProduct & { id: string }, vials: number | null): Part {
  return { ...(id !== '' && { peptideId: id }), name, dose, doseUnit, vials };
}
