import type { Batch } from '#shared-types/batches/batch.ts';
import type { Peptide } from '#shared-types/peptides/peptide.ts';
import { doseOf, type Dose } from '#shared-types/product-matching/doses.ts';
import { nameFitOf } from '#shared-types/product-matching/name-fit.ts';
import { allowsDose } from '#shared-types/product-matching/product-fit.ts';
import { readProductText } from '#shared-types/product-matching/product-text.ts';
import type { Certificate } from '../../certificates/certificate.ts';

export interface Candidate {
  batch: Batch;
  peptide: Peptide;
}

/** A shorter code or lot would turn up in a file's name by chance. */
const SHORTEST_IN_A_NAME = 5;

/** Labs retype a lot, and its dashes and spaces do not survive. */
export function lotKeyOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\d]/gu, '');
}

export function lotsOf({ batchCode, supplierLot }: Batch): string[] {
  return [batchCode, supplierLot].map(lotKeyOf).filter(Boolean);
}

export function namesProduct(text: string, peptide: Peptide): boolean {
  return ['same', 'close'].includes(nameFitOf(readProductText(text), readProductText(peptide.name)));
}

/** Undefined if the certificate gives no dose. */
export function fitsDose({ labelledDose, product }: Certificate, peptide: Peptide): boolean | undefined {
  const doses: Dose[] = labelledDose
    ? [doseOf({ dose: labelledDose.value, doseUnit: labelledDose.unit })]
    : readProductText(product ?? '').doses;
  return doses.length === 0 ? undefined : allowsDose({ doses }, peptide);
}

/** The batches that a certificate most likely belongs to. More than one are equally likely, and a person must choose. */
export function likeliestBatches<Entry extends Candidate>(
  read: Certificate,
  fileName: string,
  entries: readonly Entry[],
): Entry[] {
  // A picture says nothing but its file's name.
  const certificate = {
    ...read,
    product: read.product ?? fileName.replace(/\.\w+$/, '').replaceAll('_', ' '),
  };
  const lots = [certificate.lot ?? '', ...certificate.otherLots].map(lotKeyOf).filter(Boolean);
  const names = lotKeyOf(fileName + certificate.product);
  const mentions = (text: string): boolean => {
    const key = lotKeyOf(text);
    return lots.includes(key) || (key.length >= SHORTEST_IN_A_NAME && names.includes(key));
  };
  const products = new Map(
    [...new Set(entries.map(({ peptide }) => peptide))].map((peptide) => [
      peptide,
      { isNamed: namesProduct(certificate.product, peptide), dose: fitsDose(certificate, peptide) },
    ]),
  );

  /** Each clue outweighs all those after it. One lot can cover many products, so the product comes before the lot. */
  function scoreOf({ batch, peptide }: Entry): number {
    const { isNamed = false, dose } = products.get(peptide) ?? {};
    const [hasCode, hasLot] = [mentions(batch.batchCode), mentions(batch.supplierLot)];
    if (!hasCode && !hasLot && !isNamed) return 0;
    const isAwaited = batch.status === 'pending' || batch.status === 'testing';
    const mayHaveLot = lots.length === 0 || batch.supplierLot === '';
    const clues = [
      hasCode,
      hasLot && isNamed && dose !== false,
      isNamed && dose !== false,
      hasLot,
      dose !== false,
      mayHaveLot,
      isAwaited,
    ];
    return clues.reduce((score, clue) => score * 2 + Number(clue), 1);
  }
  const scores = entries.map(scoreOf);
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return entries.filter((_, index) => best > 0 && scores[index] === best);
}
