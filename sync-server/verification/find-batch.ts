import { batchesWithCode, codeKeyOf } from '#shared-types/batches/batch-code.ts';
import type { Batch } from '#shared-types/batches/batch.ts';
import { failedTests } from '#shared-types/batches/lab-tests.ts';
import { linkKeyOf, resolveCode } from '#shared-types/batches/resolve-code.ts';
import { recallInForce, verdictOf, verdictOfCode, VERDICTS } from '#shared-types/batches/verdict.ts';
import { reportsOf } from '#shared-types/lab-reports/batch-view.ts';
import type { Peptide } from '#shared-types/peptides/peptide.ts';
import type { VerificationResult } from '#shared-types/public/verification-result.ts';
import { dateIn } from '#shared-types/values/calendar-date.ts';
import { isStorable } from '#shared-types/values/fields.ts';
import { selectLive } from '../data/rows.ts';
import { reliableResults } from './cannot-verify.ts';
import type { LookupContext } from './lookup-context.ts';
import { presentPublicBatch, type JudgedBatch } from './present-batch.ts';

/** What a customer is told about whatever they typed or scanned. */
export async function findBatchResult(
  context: LookupContext,
  scanned: string,
): Promise<VerificationResult | undefined> {
  if (!isStorable(scanned)) return undefined;
  const judged = await resolveCode(scanned, {
    byCode: (code) => judgeCode(context, code),
    async byShortLink(linkKey) {
      const candidates = await selectLive(context.db, 'batches').whereRaw(
        'strpos(lower("shortLink"), lower(?)) > 0',
        [linkKey],
      );
      const [batch, another] = candidates.filter(
        (each) => each.shortLink !== '' && linkKeyOf(each.shortLink) === linkKey,
      );
      return batch && !another ? judgeCode(context, batch.batchCode) : undefined;
    },
  });
  const result: VerificationResult | undefined = judged && {
    id: judged.batch.id,
    source: 'direct',
    orderNumber: null,
    orderDate: dateIn(context.settings.timeZone, judged.batch.createdAt),
    productName: null,
    quantity: null,
    customerFirstName: null,
    notes: null,
    batch: presentPublicBatch(judged),
  };
  return reliableResults(context, result ? [result] : [])[0];
}

/** Of the batches that share a code, the worst gives the verdict. It gives the details too, unless an order names its own. */
export async function judgeCode(
  context: LookupContext,
  code: string,
  packed?: Batch,
): Promise<JudgedBatch | undefined> {
  if (!isStorable(code)) return undefined;
  const { today } = context;
  const source = await context.rowsOfCode(code);
  const judged = [];
  for (const batch of await batchesWithCode(source, code)) {
    const recall = await recallInForce(source, batch.id);
    judged.push({ batch, recall, verdict: verdictOf(batch, recall !== undefined, today) });
  }
  const [worst] = judged.sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
  if (!worst) return undefined;

  const batch = packed ?? worst.batch;
  const peptide = (await source.get('peptides', batch.peptideId)) as Peptide;
  const reports = await reportsOf(source, batch);
  const hashes = [peptide.imageFile, batch.qrFile, ...reports.map(({ coaFile }) => coaFile)].filter(
    (hash) => hash !== null,
  );
  const files = await Promise.all(hashes.map((hash) => source.get('storedFiles', hash)));
  return {
    batch,
    peptide,
    reports,
    showsLabName: context.settings.showLabName,
    today,
    recall: worst.recall,
    verdict: verdictOfCode(judged.map(({ verdict }) => verdict)),
    failedTests: failedTests(worst.batch),
    sharedCode: judged.length > 1 ? codeKeyOf(code) : undefined,
    storedFiles: new Set(files.flatMap((file) => file?.id ?? [])),
  };
}
