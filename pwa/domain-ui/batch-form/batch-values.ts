import { BATCH_DEFAULTS, refuseImpossibleDates, type BatchFields } from '#shared-types/batches/batch.ts';
import {
  LAB_TEST_LABELS,
  labOutcome,
  type LabOutcome,
  type LabTest,
  type LabTestName,
} from '#shared-types/batches/lab-tests.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { isCalendarDate } from '#shared-types/values/calendar-date.ts';
import { centsToDecimal } from '#shared-types/values/money.ts';
import { asCents, asWhole } from '#shared-types/values/typed-number.ts';
import { asDate, asText, optional, required, type Reader } from '../../ui/read-form.ts';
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

type BatchReaders = { [Field in keyof BatchFields]: Reader<BatchValues[Field], BatchFields[Field]> };
type PlainText = 'status' | 'supplierLot' | 'labName' | 'labReportNumber' | `${string}Url` | 'shortLink';

export function batchReaders({ manufactureDate }: BatchValues): Omit<BatchReaders, PlainText> {
  return {
    sellerName: required(asText),
    priceCents: required(asCents),
    quantity: required(asWhole),
    manufactureDate: required(asDate),
    expiryDate: required((typed) => {
      const expiryDate = asDate(typed);
      if (isCalendarDate(manufactureDate)) refuseImpossibleDates({ manufactureDate, expiryDate });
      return expiryDate;
    }),
    purity: (typed) => labTestFrom('purity', typed),
    netContent: (typed) => labTestFrom('netContent', typed),
    endotoxin: (typed) => labTestFrom('endotoxin', typed),
    heavyMetal: (typed) => labTestFrom('heavyMetal', typed),
    labDispatchDate: optional(asDate, null),
    labReceiveDate: optional(asDate, null),
    labResultsDate: optional(asDate, null),
    coaFile: hashOf,
    qrFile: hashOf,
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
