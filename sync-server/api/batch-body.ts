import { z } from 'zod';
import {
  batchFields,
  mapPlainFields,
  plainFieldsIn,
  type BatchFields,
  type PlainField,
} from '#shared-types/batches/batch-fields.ts';
import {
  keepsOutcome,
  LAB_TESTS,
  labTest,
  type LabTest,
  type LabTestName,
} from '#shared-types/batches/lab-tests.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { MAX_CODE_LENGTH } from '#shared-types/values/fields.ts';
import { dateField, flagField, moneyField, numberField, requestBody, textField } from './request-fields.ts';

function converterOf({ type, rule }: PlainField): z.ZodType {
  if (type === 'money') return moneyField.pipe(rule.optional() as z.ZodType<unknown, number | undefined>);
  if (type === 'status') return rule.optional();
  return type === 'date' ? dateField : type === 'whole' ? numberField : textField;
}

export const batchBody = requestBody({
  ...mapPlainFields(converterOf),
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

export const batchRules = {
  ...batchFields.shape,
  ...Object.fromEntries(LAB_TESTS.map((test) => [`${test}Result`, labTest.shape.result])),
  customBatchCode: z.string().max(MAX_CODE_LENGTH).describe('Without one, a code is generated'),
  addToInventory: z.boolean().describe('Also books the vials into inventory. Off by default'),
};

/** The fields that a request names. Half of a lab test is completed from `tests`. */
export function batchFieldsOf(
  body: z.output<typeof batchBody>,
  tests: Record<LabTestName, LabTest>,
): Partial<BatchFields> {
  const fields = plainFieldsIn(body);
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
