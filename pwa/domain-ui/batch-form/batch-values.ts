import { mapBatchFields, type BatchField, type BatchFields } from '#shared-types/batches/batch-fields.ts';
import { refuseImpossibleDates } from '#shared-types/batches/batch.ts';
import { labOutcome, type LabTestName } from '#shared-types/batches/lab-tests.ts';
import { isCalendarDate } from '#shared-types/values/calendar-date.ts';
import { centsToDecimal } from '#shared-types/values/money.ts';
import { asCents, asWhole } from '#shared-types/values/typed-number.ts';
import { asDate, asText, optional, required, type Reader } from '../../ui/forms/read-form.ts';
import { hashOf, type FileChoice } from '../file-field.tsx';
import { labTestFrom, type LabTestValue } from '../lab-reports/lab-test-value.ts';

type Typed<Field> = Field extends LabTestName
  ? LabTestValue
  : Field extends 'coaFile' | 'qrFile'
    ? FileChoice
    : Field extends 'status'
      ? BatchFields['status']
      : string;

/** A batch as its form holds it. */
export type BatchValues = { [Field in keyof BatchFields]: Typed<Field> };

export function batchValuesOf(batch: Partial<BatchFields> = {}): BatchValues {
  return mapBatchFields(({ type, initial }, name) => {
    const value = name in batch ? batch[name] : (initial as BatchFields[typeof name] | undefined);
    if (type === 'file') return value;
    if (value === undefined || value === null) return '';
    if (typeof value === 'object') return { result: value.result, outcome: labOutcome(value) };
    return type === 'money' ? centsToDecimal(Number(value)) : String(value);
  }) as BatchValues;
}

type BatchReaders = { [Field in keyof BatchFields]: Reader<BatchValues[Field], BatchFields[Field]> };

export const FIELD_READERS = mapBatchFields(readerOf) as BatchReaders;

export function batchReaders({ manufactureDate }: BatchValues): BatchReaders {
  return {
    ...FIELD_READERS,
    expiryDate: required((typed) => {
      const expiryDate = asDate(typed);
      if (isCalendarDate(manufactureDate)) refuseImpossibleDates({ manufactureDate, expiryDate });
      return expiryDate;
    }),
  };
}

function readerOf({ type, initial }: BatchField, name: keyof BatchFields): Reader<never, unknown> {
  if (type === 'file') return hashOf;
  if (type === 'labTest') return (typed: LabTestValue) => labTestFrom(name as LabTestName, typed);
  const read = { money: asCents, whole: asWhole, date: asDate }[type as string] ?? asText;
  return initial === undefined ? required<string, unknown>(read) : optional<unknown, unknown>(read, initial);
}
