import type { z } from 'zod';
import { batchFields, type BatchFields } from '#shared-types/batches/batch.ts';
import { keepsOutcome, LAB_TESTS, type LabTest, type LabTestName } from '#shared-types/batches/lab-tests.ts';
import { dateField, flagField, moneyField, numberField, requestBody, textField } from './request-fields.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';

export const batchBody = requestBody({
  sellerName: textField,
  price: moneyField.pipe(batchFields.shape.priceCents.optional()),
  quantity: numberField,
  manufactureDate: dateField,
  expiryDate: dateField,
  status: batchFields.shape.status.optional(),
  supplierLot: textField,
  labName: textField,
  labReportNumber: textField,
  labDispatchDate: dateField,
  labReceiveDate: dateField,
  labResultsDate: dateField,
  labResultsUrl: textField,
  labWebsiteUrl: textField,
  shortLink: textField,
  purityResult: textField,
  purityPass: flagField,
  netContentResult: textField,
  netContentPass: flagField,
  endotoxinResult: textField,
  endotoxinPass: flagField,
  heavyMetalResult: textField,
  heavyMetalPass: flagField,
});

export const newBatchBody = batchBody.extend({
  peptideId: textField,
  customBatchCode: textField,
  addToInventory: flagField,
});

/** The fields that a request names. Half of a lab test is completed from `tests`. */
export function batchFieldsOf(
  body: z.output<typeof batchBody>,
  tests: Record<LabTestName, LabTest>,
): Partial<BatchFields> {
  const fields: Record<string, unknown> = { priceCents: body.price };
  for (const [name, value] of Object.entries(body)) if (name in batchFields.shape) fields[name] = value;
  for (const test of LAB_TESTS) {
    const [held, result, pass] = [tests[test], body[`${test}Result`], body[`${test}Pass`]];
    if (result !== undefined && pass === undefined && !keepsOutcome(test, held, result)) {
      const message = `Send ${test}Pass with the new result: the pass on file was given to "${held.result}"`;
      throw new Refusal('invalid', message, `${test}Pass`);
    }
    fields[test] = { result: result ?? held.result, pass: pass ?? held.pass };
  }
  return fields;
}
