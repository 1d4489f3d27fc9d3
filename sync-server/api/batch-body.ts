import { z } from 'zod';
import {
  batchFields,
  mapPlainFields,
  plainFieldsIn,
  type BatchFields,
  type PlainField,
} from '#shared-types/batches/batch-fields.ts';
import { LAB_TESTS, labTest, type LabTest, type LabTestName } from '#shared-types/batches/lab-tests.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import type { Limits } from '#shared-types/lab-reports/limits.ts';
import { impliedPass } from '#shared-types/lab-reports/marks.ts';
import { MAX_CODE_LENGTH } from '#shared-types/values/fields.ts';
import { dateField, flagField, moneyField, numberField, requestBody, textField } from './request-fields.ts';

function converterOf({ type, rule }: PlainField): z.ZodType {
  if (type === 'money') return moneyField.pipe(rule.optional() as z.ZodType<unknown, number | undefined>);
  if (type === 'status') return rule.optional();
  return type === 'date' ? dateField : type === 'whole' ? numberField : textField;
}

export const resultFields = {
  purityResult: textField,
  purityPass: flagField,
  netContentResult: textField,
  netContentPass: flagField,
  endotoxinResult: textField,
  endotoxinPass: flagField,
  heavyMetalResult: textField,
  heavyMetalPass: flagField,
};
export const resultRules = Object.fromEntries(
  LAB_TESTS.map((test) => [`${test}Result`, labTest.shape.result]),
);

export const batchBody = requestBody({ ...mapPlainFields(converterOf), ...resultFields });

export const newBatchBody = batchBody.extend({
  peptideId: textField,
  customBatchCode: textField,
  addToInventory: flagField,
});

export const batchRules = {
  ...batchFields.shape,
  ...resultRules,
  customBatchCode: z.string().max(MAX_CODE_LENGTH).describe('Without one, a code is generated'),
  addToInventory: z.boolean().describe('Also books the vials into inventory. Off by default'),
};

type LabTests = Record<LabTestName, LabTest>;

/** The fields that a request names. */
export function batchFieldsOf(
  body: z.output<typeof batchBody>,
  held: LabTests,
  limits: Limits,
): Partial<BatchFields> {
  return { ...plainFieldsIn(body), ...labTestsOf(body, held, limits) };
}

/** Half of a lab test is completed from the limit, or from what is held. */
export function labTestsOf(
  body: z.output<z.ZodObject<typeof resultFields>>,
  held: LabTests,
  limits: Limits,
): LabTests {
  const tests = LAB_TESTS.map((test) => {
    const result = body[`${test}Result`] ?? held[test].result;
    const pass = body[`${test}Pass`] ?? impliedPass(test, result, held[test], limits);
    if (pass === undefined) {
      const message = `Send ${test}Pass with the new result: the pass on file was given to "${held[test].result}"`;
      throw new Refusal('invalid', message, `${test}Pass`);
    }
    return [test, { result, pass }];
  });
  return Object.fromEntries(tests) as LabTests;
}
