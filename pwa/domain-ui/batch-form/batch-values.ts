import { BATCH_DEFAULTS, type BatchFields } from '#shared-types/batches/batch.ts';
import {
  LAB_TEST_LABELS,
  LAB_TESTS,
  labOutcome,
  type LabOutcome,
  type LabTest,
  type LabTestName,
} from '#shared-types/batches/lab-tests.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { centsToDecimal, parseCents } from '#shared-types/values/money.ts';
import { numberFrom, requireFilled } from '../../ui/use-form.ts';
import { hashOf, type FileChoice } from '../file-field.tsx';

export interface LabTestValue {
  result: string;
  outcome: LabOutcome;
}

type Typed<Field> = Field extends LabTestName
  ? LabTestValue
  : Field extends 'coaFile' | 'qrFile'
    ? FileChoice
    : Field extends 'status'
      ? BatchFields['status']
      : string;

/** A batch as its form holds it. */
export type BatchValues = { [Field in keyof BatchFields]: Typed<Field> };

export function batchValuesOf(batch?: BatchFields): BatchValues {
  const shown = batch ?? BATCH_DEFAULTS;
  const test = (name: LabTestName): LabTestValue => ({
    result: shown[name].result,
    outcome: labOutcome(shown[name]),
  });
  return {
    sellerName: batch?.sellerName ?? '',
    priceCents: batch ? centsToDecimal(batch.priceCents) : '',
    quantity: String(batch?.quantity ?? ''),
    manufactureDate: batch?.manufactureDate ?? '',
    expiryDate: batch?.expiryDate ?? '',
    status: shown.status,
    supplierLot: shown.supplierLot,
    labName: shown.labName,
    labReportNumber: shown.labReportNumber,
    labDispatchDate: shown.labDispatchDate ?? '',
    labReceiveDate: shown.labReceiveDate ?? '',
    labResultsDate: shown.labResultsDate ?? '',
    labResultsUrl: shown.labResultsUrl,
    labWebsiteUrl: shown.labWebsiteUrl,
    shortLink: shown.shortLink,
    purity: test('purity'),
    netContent: test('netContent'),
    endotoxin: test('endotoxin'),
    heavyMetal: test('heavyMetal'),
    coaFile: shown.coaFile,
    qrFile: shown.qrFile,
  };
}

export function batchFieldsFrom(values: BatchValues): BatchFields {
  requireFilled(values, ['sellerName', 'priceCents', 'quantity', 'manufactureDate', 'expiryDate']);
  const tests = Object.fromEntries(
    LAB_TESTS.map((name) => [name, labTestFrom(name, values[name])]),
  ) as Record<LabTestName, LabTest>;
  return {
    ...values,
    ...tests,
    priceCents: parseCents(values.priceCents),
    quantity: numberFrom(values.quantity),
    labDispatchDate: values.labDispatchDate || null,
    labReceiveDate: values.labReceiveDate || null,
    labResultsDate: values.labResultsDate || null,
    coaFile: hashOf(values.coaFile),
    qrFile: hashOf(values.qrFile),
  };
}

/** What is stored must read back as the outcome that was chosen, so a mismatch is refused and never guessed at. */
function labTestFrom(name: LabTestName, { result, outcome }: LabTestValue): LabTest {
  const test = { result: result.trim(), pass: outcome === 'passed' };
  if (labOutcome(test) === outcome) return test;
  const label = LAB_TEST_LABELS[name];
  const messages: Record<LabOutcome, string> = {
    failed: `Enter the result that ${label} failed with`,
    passed: `“${test.result}” means that ${label} was not tested, so it cannot have passed`,
    untested: `Choose whether ${label} passed or failed`,
  };
  throw new Refusal('invalid', messages[outcome], name);
}
