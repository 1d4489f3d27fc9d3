import { z } from 'zod';
import { LAB_TESTS, type LabTestName } from '../batches/lab-tests.ts';
import { oneOf } from '../values/fields.ts';

export const ENDOTOXIN_UNITS = ['EU/mg', 'EU/mL', 'EU/vial'] as const;

function figure(label: string, max: number): z.ZodNumber {
  const error = `${label} must be a number from 0 to ${max}`;
  return z.number(error).min(0, error).max(max, error);
}

export const LIMIT_LABELS = {
  minPurity: 'Minimum purity',
  minNetContentPercent: 'Minimum net content',
  maxEndotoxin: 'Maximum endotoxin',
  endotoxinUnit: 'Endotoxin unit',
};

export const shopLimitFields = {
  minPurity: figure(LIMIT_LABELS.minPurity, 100),
  /** Of the dose on the label. */
  minNetContentPercent: figure(LIMIT_LABELS.minNetContentPercent, 200),
};
type ShopLimits = Record<keyof typeof shopLimitFields, number>;
export const DEFAULT_SHOP_LIMITS: ShopLimits = { minPurity: 95, minNetContentPercent: 90 };

/** Null leaves it to the shop's limit. The shop has none for endotoxin. */
export const productLimitFields = z.object({
  minPurity: shopLimitFields.minPurity.nullable(),
  minNetContentPercent: shopLimitFields.minNetContentPercent.nullable(),
  maxEndotoxin: figure(LIMIT_LABELS.maxEndotoxin, 100_000).nullable(),
  endotoxinUnit: oneOf(LIMIT_LABELS.endotoxinUnit, ENDOTOXIN_UNITS),
});
export type ProductLimits = z.infer<typeof productLimitFields>;
export const NO_PRODUCT_LIMITS: ProductLimits = {
  minPurity: null,
  minNetContentPercent: null,
  maxEndotoxin: null,
  endotoxinUnit: 'EU/mg',
};

const labelledDose = z.object({ dose: z.number(), doseUnit: z.string().max(10) });
export type LabelledDose = z.infer<typeof labelledDose>;

/** A limit on net content is a percentage of `label`. */
const limit = z.object({ bound: z.number(), unit: z.string().max(10), label: labelledDose.optional() });
export type Limit = z.infer<typeof limit>;

export const limitsField = z.partialRecord(z.enum(LAB_TESTS), limit);
export type Limits = z.infer<typeof limitsField>;

export function limitsFor(shop: ShopLimits, product: ProductLimits & LabelledDose): Limits {
  const { dose, doseUnit, maxEndotoxin, endotoxinUnit } = product;
  return {
    purity: { bound: product.minPurity ?? shop.minPurity, unit: '%' },
    netContent: {
      bound: product.minNetContentPercent ?? shop.minNetContentPercent,
      unit: '%',
      label: { dose, doseUnit },
    },
    ...(maxEndotoxin !== null && { endotoxin: { bound: maxEndotoxin, unit: endotoxinUnit } }),
  };
}

/** "at least 95%", "at least 90% of the label (9 mg)", "at most 5 EU/mg" */
export function describeLimit(test: LabTestName, { bound, unit, label }: Limit): string {
  if (test === 'endotoxin') return `at most ${bound} ${unit}`;
  if (!label) return `at least ${bound}%`;
  const least = Number(((label.dose * bound) / 100).toPrecision(6));
  return `at least ${bound}% of the label (${least} ${label.doseUnit})`;
}
