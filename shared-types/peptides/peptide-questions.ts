import { isLive } from '../commands/row-source.ts';
import { findLive, type CommandTransaction } from '../commands/transaction.ts';
import { counted } from '../values/words.ts';
import { productName, type Peptide } from './peptide.ts';

/** Asks about what is possible but more likely a slip. What `before` already had is not asked about again. */
export async function askAboutPeptide(
  tx: CommandTransaction,
  peptide: Peptide,
  before?: Peptide,
): Promise<void> {
  if (!tx.canAsk) return;
  const others = (await tx.all('peptides')).filter((other) => isLive(other) && other.id !== peptide.id);
  const isRenamed = before !== undefined && productName(before) !== productName(peptide);
  if (isRenamed) await askIfLabelsChange(tx, peptide, before);

  const isNewProduct = before === undefined || productKeyOf(before) !== productKeyOf(peptide);
  const twin = isNewProduct
    ? others.find((other) => productKeyOf(other) === productKeyOf(peptide))
    : undefined;
  if (twin) tx.ask(`${productName(twin)} already exists. Saving makes a second product of that name.`);
  const lookAlike = sharedPrefixWords(
    peptide.prefix,
    others.filter((other) => other !== twin),
  );
  if (lookAlike && peptide.prefix !== before?.prefix) tx.ask(lookAlike);
}

export function sharedPrefixWords(prefix: string, others: readonly Peptide[]): string | undefined {
  const other = others.find((each) => each.prefix === prefix);
  return (
    other && `${productName(other)} already has the prefix ${prefix}, so their batch codes will look alike.`
  );
}

/** A batch holds no name or dose of its own: its vials verify as whatever its peptide now is. */
async function askIfLabelsChange(tx: CommandTransaction, peptide: Peptide, before: Peptide): Promise<void> {
  const batches = await findLive(tx, 'batches', 'peptideId', peptide.id);
  if (batches.length === 0) return;
  const packed = batches.reduce((sum, batch) => sum + batch.packedQuantity + batch.unreturnedQuantity, 0);
  tx.ask(
    `${counted(batches.length, 'batch', 'batches')} of ${productName(before)} will verify as ${productName(peptide)}` +
      `${packed > 0 ? `, including ${counted(packed, 'vial')} already packed` : ''}. Save only to correct a mistake.`,
  );
}

/** `BPC 157` at 500 mcg is `bpc-157` at 0.5 mg. A `+` tells products apart, as in NAD and NAD+. */
function productKeyOf({ name, dose, doseUnit }: Peptide): string {
  const amount = doseUnit === 'mcg' ? `${Number((dose / 1000).toPrecision(12))}mg` : `${dose}${doseUnit}`;
  return `${name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}+]/gu, '')} ${amount}`;
}
