import { MAX_PREFIX_LENGTH } from './peptide.ts';

/** 10 is `010`, and 2.5 is `2P5`. No dose is `000`. */
export function doseDigits(dose: number): string {
  return (dose > 0 ? String(dose).replace('.', 'P') : '').padStart(3, '0');
}

export function suggestPrefix(name: string, dose: number): string {
  const cleaned = name.replace(/[^a-z0-9]/gi, '').toUpperCase();
  if (cleaned === '') return '';
  const digits = doseDigits(dose).slice(0, MAX_PREFIX_LENGTH - 3);
  const stemLength = cleaned.startsWith('GLP') ? MAX_PREFIX_LENGTH - digits.length : 3;
  return cleaned.slice(0, stemLength) + digits;
}
