import type { BatchStatus } from '#shared-types/batches/batch-fields.ts';
import type { PeptideFields } from '#shared-types/peptides/peptide.ts';

export const SHOP = {
  shopName: 'Sample Peptide Co.',
  supportEmail: 'support@example.com',
  publicUrl: 'https://verify.example.com',
  timeZone: 'America/Chicago',
  labelsShowShopName: true,
  labelStorageLine: 'Store at -20°C',
  publicLibrary: true,
};

/** Days count from today, so the shop looks the same whenever it is started. */
export interface BatchPlan {
  arrivedDaysAgo: number;
  expiresInDays: number;
  /** What is left on the shelf today. The batch arrives with this many more than its orders take. */
  left: number;
  /** Approved, unless it says otherwise. */
  status?: BatchStatus;
  /** It is still testing, and its lab report is back and good. */
  hasPassed?: boolean;
  /** Its lab report is back, with too low a purity. */
  hasFailed?: boolean;
  recalledDaysAgo?: number;
}

export interface Product extends Pick<PeptideFields, 'name' | 'dose' | 'doseUnit' | 'prefix'> {
  color: string;
  costCents: number;
  priceCents: number;
  /** Oldest first. */
  batches: BatchPlan[];
}

type Line = [
  name: string,
  dose: number,
  prefix: string,
  color: string,
  costCents: number,
  priceCents: number,
];

function product([name, dose, prefix, color, costCents, priceCents]: Line, ...batches: BatchPlan[]): Product {
  return { name, dose, doseUnit: 'mg', prefix, color, costCents, priceCents, batches };
}

function batch(
  arrivedDaysAgo: number,
  expiresInDays: number,
  left: number,
  more: Partial<BatchPlan> = {},
): BatchPlan {
  return { arrivedDaysAgo, expiresInDays, left, ...more };
}

/** The best sellers come first. */
export const PRODUCTS: Product[] = [
  product(['BPC-157', 10, 'BPC010', '#2a55c6', 1875, 5900], batch(150, 210, 0), batch(45, 660, 62)),
  product(['TB-500', 5, 'TB5005', '#0f7b8a', 1640, 4900], batch(140, 18, 26), batch(20, 690, 180)),
  {
    ...product(['Bacteriostatic Water', 10, 'BAC010', '#3f8fd0', 215, 1200], batch(130, 540, 1240)),
    doseUnit: 'mL',
  },
  product(
    ['GHK-Cu', 50, 'GHK050', '#6247aa', 1420, 4500],
    batch(135, 400, 7),
    batch(18, 720, 150, { status: 'testing' }),
  ),
  product(
    ['Ipamorelin', 5, 'IPA005', '#2e7d4f', 1190, 3900],
    batch(145, 330, 31, { recalledDaysAgo: 12 }),
    batch(34, 680, 96),
  ),
  product(
    ['BPC-157', 5, 'BPC005', '#5c7fde', 1125, 3600],
    batch(160, 5, 14),
    batch(2, 725, 200, { status: 'pending' }),
  ),
  product(
    ['CJC-1295', 2, 'CJC002', '#c2571a', 1380, 4200],
    batch(125, 480, 12),
    batch(26, 700, 100, { status: 'rejected', hasFailed: true }),
  ),
  product(['Semax', 10, 'SEM010', '#b0306a', 1510, 4700], batch(170, -9, 12), batch(50, 650, 88)),
  product(['Selank', 10, 'SEL010', '#8a5a2b', 1475, 4600], batch(128, 27, 9)),
  product(
    ['Epitalon', 10, 'EPI010', '#a67c00', 1260, 4000],
    batch(420, -130, 0, { status: 'expired' }),
    batch(122, 590, 73),
  ),
  product(
    ['MOTS-c', 10, 'MOT010', '#b3261e', 2230, 6900],
    batch(124, 510, 0),
    batch(14, 710, 120, { status: 'testing', hasFailed: true }),
  ),
  product(
    ['Thymosin Alpha-1', 5, 'THY005', '#44546a', 2480, 7400],
    batch(132, 450, 41),
    batch(11, 715, 60, { status: 'testing', hasPassed: true }),
  ),
];

/** A store product that holds several vials, by their products' prefixes. */
export interface Pack {
  name: string;
  sku: string;
  priceCents: number;
  vials: Record<string, number>;
}

export const PACKS: Pack[] = [
  { name: 'BPC-157 10mg Lab Kit', sku: 'BPC010-KIT', priceCents: 49_900, vials: { BPC010: 10 } },
  { name: 'Recovery Stack', sku: 'RECOVERY', priceCents: 15_900, vials: { BPC010: 2, TB5005: 1 } },
];
