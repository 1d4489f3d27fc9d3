import { isStanding, type LabReport } from '#shared-types/lab-reports/lab-report.ts';
import { formatDose, productName } from '#shared-types/peptides/peptide.ts';
import type { Certificate } from '../../certificates/certificate.ts';
import { fitsDose, lotKeyOf, lotsOf, namesProduct, type Candidate } from './match-batch.ts';

/** What is about to be confirmed: the certificate as it was read, and its form as it now stands. */
export interface Confirming extends Pick<LabReport, 'printedLot' | 'labReportNumber' | 'coaFile'> {
  certificate: Certificate;
  /** Its file holds other certificates too, so other batches may rightly have it. */
  isBundled: boolean;
}

/** Each batch, with its reports. */
export type Shop = readonly (Candidate & { reports: readonly LabReport[] })[];

/** Every reason to think that a certificate is not this batch's, or is on file already. */
export function doubtsAbout(confirming: Confirming, chosen: Candidate, shop: Shop): string[] {
  return [...misfits(confirming, chosen, shop), ...repeats(confirming, chosen, shop)];
}

function misfits(
  { certificate, printedLot }: Confirming,
  { batch, peptide }: Candidate,
  shop: Shop,
): string[] {
  const { product, labelledDose, otherLots } = certificate;
  const doubts: string[] = [];
  if (product && !namesProduct(product, peptide))
    doubts.push(`The certificate is for “${product}”, but this batch is ${productName(peptide)}.`);
  else if (fitsDose(certificate, peptide) === false) {
    const dose = labelledDose ? `${labelledDose.value}${labelledDose.unit}` : `“${product}”`;
    doubts.push(`The certificate is for ${dose}, but this batch is ${formatDose(peptide)}.`);
  }

  const lot = lotKeyOf(printedLot);
  if (lot === '' || [lot, ...otherLots.map(lotKeyOf)].some((each) => lotsOf(batch).includes(each)))
    return doubts;
  const owner = shop.find((each) => lotsOf(each.batch).includes(lot));
  if (owner) doubts.push(`The certificate’s lot, ${printedLot}, is that of batch ${owner.batch.batchCode}.`);
  else if (batch.supplierLot !== '')
    doubts.push(
      `The certificate’s lot is ${printedLot}, but this batch’s supplier lot is ${batch.supplierLot}.`,
    );
  return doubts;
}

function repeats(
  { coaFile, labReportNumber, isBundled }: Confirming,
  chosen: Candidate,
  shop: Shop,
): string[] {
  const number = lotKeyOf(labReportNumber);
  const holders = (isRepeat: (report: LabReport) => boolean): string =>
    shop
      .filter(({ reports }) => reports.some((report) => isStanding(report) && isRepeat(report)))
      .map(({ batch }) => (batch.id === chosen.batch.id ? 'this batch' : `batch ${batch.batchCode}`))
      .slice(0, 3)
      .join(' and ');
  const withFile = coaFile === null || isBundled ? '' : holders((report) => report.coaFile === coaFile);
  if (withFile) return [`This file is already on ${withFile}.`];
  const withNumber = number === '' ? '' : holders((report) => lotKeyOf(report.labReportNumber) === number);
  return withNumber ? [`Report ${labReportNumber.trim()} is already on ${withNumber}.`] : [];
}
