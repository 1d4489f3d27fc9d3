import { describe, expect, test } from 'vitest';
import { readLines } from './read-lines.ts';

describe('purity', () => {
  test.each<[string, string[], string]>([
    ['beside its label', ['Purity|99.089%'], '99.089%'],
    ['in the same cell', ['HPLC purity: 99.3 %'], '99.3%'],
    ['under its label', ['Purity|Net content', '99.41%|10.2 mg'], '99.41%'],
    ['with a decimal comma', ['Purity (HPLC)|99,53 %'], '99.53%'],
    ['with its unit in the label', ['Purity (%)|98.7'], '98.7%'],
    ['with its unit in a column', ['Test|Result|Units', 'Purity|99.71|%'], '99.71%'],
    ['right of its limit', ['Test|Specification|Result', 'Purity|>98%|99.2%'], '99.2%'],
    ['left of its limit', ['Test|Result|Specification', 'Purity|99.2%|98.0%'], '99.2%'],
    ['beside a limit with no heading', ['Purity|>98%|99.2%'], '99.2%'],
    ['before a limit in brackets', ['Purity: 99.2% (at least 98%)'], '99.2%'],
    ['that is itself a bound', ['Test|Result', 'Purity|>99.80% ± 0.18%'], '>99.80%'],
    ['with a plus for ±', ['Analysis|Result', 'Chromatographic Purity|99.49% + 0.18%'], '99.49%'],
    ['in a numbered row', ['1. Purity by RP-HPLC at 220 nm|99.12%'], '99.12%'],
    ['after a line of dots', ['Purity ........ 99.1%'], '99.1%'],
    ['in area percent', ['Purity/Identity|99.2 area%'], '99.2%'],
    ['under other headings', ['Test|Specified|Obtained', 'Purity determination|98.0%|99.2%'], '99.2%'],
    ['that is low', ['Purity|62.4%'], '62.4%'],
    ['of two vials in one line', ['Purity|99.909%; 99.913%.'], '99.909%; 99.913%'],
    [
      'of vials in rows',
      ['Purity (Vial 1)|99.7%', 'Vial 2 purity|99.1%', 'Average purity|99.4%'],
      '99.7%; 99.1%',
    ],
    [
      'of vials in a column',
      ['Vial|Purity|Content', 'Vial 1|99.7%|10.1 mg', 'Vial 2|99.1%|9.9 mg'],
      '99.7%; 99.1%',
    ],
    ['of vials across a table', ['Test|Vial 1|Vial 2', 'Purity|99.7%|99.1%'], '99.7%; 99.1%'],
    [
      'in a table that is turned',
      ['Item|Purity|Content', 'Specification|98.0%|10 mg', 'Result|99.1%|9.9 mg'],
      '99.1%',
    ],
    [
      'of vials under one heading',
      ['Analysis||Result (per vial)', 'Purity||99.7%     99.1%'],
      '99.7%; 99.1%',
    ],
    ['printed twice', ['Purity:|99.92%', '', 'Test|Result', 'Purity (HPLC-UV)|99.92%'], '99.92%'],
    [
      "beside an impurity's own",
      ['Product: NAD+', 'Purity (NAD+)|98.71%', 'Purity (Nicotinamide)|1.28%'],
      '98.71%',
    ],
  ])('is read %s', async (_, lines, text) => {
    expect((await readLines(...lines)).purityText).toBe(text);
  });

  test.each<[string, string[]]>([
    ['a limit alone', ['Purity: >98%']],
    ['a limit in words', ['Purity|NLT 98.0%']],
    ['a range', ['Purity|95.0 - 100.0%']],
    ['a limit that was met', ['Test|Specification|Result', 'Purity|98.0%|Conforms']],
    ['a limit with no result', ['Test|Specification|Result', 'Purity|98.0%']],
    ["a limit's own row", ['Purity (specification)|98.0%', 'Minimum purity|98.0%']],
    ['a list of specifications', ['#Specifications', 'Appearance|White powder', 'Purity|98%']],
    ['potency and assay', ['Potency:|103.6 %', 'Assay (HPLC)|99.1 %']],
    ['a table of peaks', ['Peak|Time|Area %', '1|7.37|99.97', '2|7.63|0.03']],
    ['other purities', ['Peak purity|99.9%', 'Total impurities|0.4%', 'Purity of the standard|99.5%']],
    ['two figures with no heading', ['Purity|98.0%|99.2%']],
    ['two figures that differ', ['Purity: 99.2%', 'Purity: 97.0%']],
    ['two columns of results', ['Test|Value|Result', 'Purity|98.0%|99.2%']],
    ['a figure over 100', ['Purity|995.3%']],
    ["an impurity's row, with no product to tell", ['Purity (A)|98.71%', 'Purity (B)|1.28%']],
  ])('is left blank for %s', async (_, lines) => {
    expect(await readLines(...lines)).toMatchObject({ purity: [], purityText: '' });
  });
});

describe('content', () => {
  const table = 'Analysis|Method|Result';

  test.each<[string, string[], string, number[]]>([
    ['of one vial', ['Net Peptide Content|35.10 mg'], '35.10 mg', [35.1]],
    ['with a thousands separator', ['Net content|1,149.42 mg'], '1149.42 mg', [1149.42]],
    ['with a decimal comma', ['Content|10,24 mg/vial'], '10.24 mg', [10.24]],
    ['in micrograms', ['Net content|512 µg'], '512 mcg', [0.512]],
    ['that has no limit', ['Test|Specification|Result', 'Content/Potency|Report|10.3 mg'], '10.3 mg', [10.3]],
    ['as a mass', ['Total peptide mass|10.3 mg'], '10.3 mg', [10.3]],
    ['in units', ['Net content|10.4 IU'], '10.4 IU', []],
    ['far over its label', ['Product: KPV 10mg', 'Net content|17.7 mg (177%)'], '17.7 mg', [17.7]],
    ['of named vials', ['Content|Vial 1: 9.1 mg; Vial 2: 9.8 mg'], '9.1 mg; 9.8 mg', [9.1, 9.8]],
    [
      'of vials that are each near the dose',
      ['Product: KPV 10mg', 'Content|12.20 mg; 11.35 mg.'],
      '12.20 mg; 11.35 mg',
      [12.2, 11.35],
    ],
    [
      'of what may be vials or analytes',
      ['Product: Duo 10mg', 'Content|5.1 mg; 5.3 mg'],
      '5.1 mg, 5.3 mg',
      [5.1, 5.3],
    ],
    ['of analytes in one cell', ['Content|BPC-157 - 5.1 mg, KPV - 5.3 mg'], '5.1 mg + 5.3 mg', [5.1, 5.3]],
    [
      'of analytes in rows',
      [table, 'Quantity: BPC-157|HPLC|5.1 mg', 'Quantity: KPV|HPLC|5.3 mg'],
      '5.1 mg + 5.3 mg',
      [5.1, 5.3],
    ],
    [
      'of analytes with their total',
      ['Semax content|5.1 mg', 'Selank content|5.3 mg', 'Total content|10.4 mg'],
      '5.1 mg + 5.3 mg',
      [5.1, 5.3],
    ],
    [
      "in the product's own row",
      ['Sample|Semax 10 mg', '', 'Analyte|Result|Units', 'Semax|9.57|mg'],
      '9.57 mg',
      [9.57],
    ],
    [
      'where "Quantity" names the dose too',
      ['Quantity: 20 mg', '', table, 'Quantity|HPLC|20.40 mg'],
      '20.40 mg',
      [20.4],
    ],
    ['beside its label claim', ['Test|Label claim|Result', 'Content|10 mg|9.2 mg'], '9.2 mg', [9.2]],
  ])('is read %s', async (_, lines, netContentText, netContentMg) => {
    expect(await readLines(...lines)).toMatchObject({ netContentText, netContentMg });
  });

  test.each<[string, string[]]>([
    ['a test that was not asked for', ['Net Peptide Content|Not Requested']],
    ['a concentration', ['Content|5.18 mg/mL']],
    ['the dose', ['Quantity: 20 mg', 'Labelled content: 20 mg']],
    ['a percentage', ['Peptide content|84.2%']],
    ['what is not the peptide', ['Water content|0.4 mg', 'Mannitol content|40 mg']],
    ['the weight of the powder', ['Product: KPV 10mg', '', table, 'Net weight|Balance|103.4 mg']],
    ['a comma that may mark thousands', ['Content|1,250 mg']],
    ['a space that marks thousands', ['Content|1 250 mg']],
    ['a blend with an analyte missed', ['Product: Semax/Selank', '', table, 'Semax|HPLC|5.1 mg']],
  ])('is left blank for %s', async (_, lines) => {
    expect(await readLines(...lines)).toMatchObject({ netContentMg: [], netContentText: '' });
  });
});

describe('endotoxin and metals', () => {
  test.each<[string[], string | null, string | undefined]>([
    [['Item|Standard|Results', 'Bacterial Endotoxins|< 5.0 EU/mg|< 1.0 EU/mg'], '< 1.0 EU/mg', undefined],
    [['Test|Limit|Result', 'Endotoxin|<0.5 EU/mL|Pass'], 'Pass', 'passed'],
    [['Test|Result|Status', 'Endotoxin (EU/mg)|12.5|FAIL'], '12.5 EU/mg', 'failed'],
    [['Endotoxin Replicate 1:|Pass', 'Endotoxin Replicate 2:|Fail'], 'Fail', 'failed'],
    [
      ['Bacterial Endotoxin Test', 'Numerical Value:|<2 EU/mL', 'Endotoxin Limit:|875 EU/mL', 'Result:|Pass'],
      '<2 EU/mL',
      'passed',
    ],
    [['Analysis|Result', 'Endotoxins|Pass - <5.00 EU/mg*'], '<5.00 EU/mg', 'passed'],
    [['Endotoxin limit|<5 EU/mg'], null, undefined],
    [['Endotoxin|Not tested', 'Sterility|Pass'], null, undefined],
  ])('%j gives %s', async (lines, text, mark) => {
    const { endotoxin, marks } = await readLines(...lines);
    expect([endotoxin, marks.endotoxin]).toEqual([text, mark]);
  });

  test.each<[string[], string | null]>([
    [['Heavy metal content (ppm)|Not detected: Pb, Cd, Hg, As'], 'Not detected: Pb, Cd, Hg, As'],
    [['Lead (Pb)|Negative', 'Mercury (Hg)|Negative'], 'Negative (Lead, Mercury)'],
    [['Analyte|LOQ (ppm)|Result (ppm)', 'Arsenic|0.01|0.21', 'Lead|0.02|ND'], 'Arsenic 0.21 ppm; Lead ND'],
    [['Lead|4 ppm', 'Mercury|Negative'], 'Lead 4 ppm; Mercury Negative'],
  ])('%j gives %s', async (lines, text) => {
    expect((await readLines(...lines)).heavyMetals).toBe(text);
  });
});

test('a mark belongs to its own row, and a conclusion marks no test', async () => {
  const { marks } = await readLines(
    'Test|Result|Outcome',
    'Purity|91.2%|FAIL',
    'Net content|10.2 mg|Pass',
    'Endotoxin|<1 EU/mg',
    'Conclusion:|Pass',
  );
  expect(marks).toEqual({ purity: 'failed', netContent: 'passed' });
});
