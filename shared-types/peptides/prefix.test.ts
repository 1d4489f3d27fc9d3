import { expect, test } from 'vitest';
import { codeStem } from '../batches/batch-code.ts';
import { suggestPrefix } from './prefix.ts';

test.each([
  ['BPC-157', 10, 'BPC010'],
  ['aod 9604', 5, 'AOD005'],
  ['GLP-1 (S)', 15, 'GLP1S015'],
  ['Ipamorelin', 2.5, 'IPA2P5'],
  ['HCG', 5000, 'HCG5000'],
  ['Semax', Number.NaN, 'SEM000'],
  ['GLP-3 with a very long name indeed', 30, 'GLP3WITHAVERYLONG030'],
  ['', 10, ''],
])('%s at %d suggests %s', (name, dose, prefix) => {
  expect(suggestPrefix(name, dose)).toBe(prefix);
});

test('a code repeats the dose only if the prefix lacks it', () => {
  expect(codeStem({ prefix: 'AOD010', dose: 10 })).toBe('AOD010');
  expect(codeStem({ prefix: 'AOD', dose: 10 })).toBe('AOD010');
});
