import { expect, test } from 'vitest';
import { batchFields } from '#shared-types/batches/batch-fields.ts';
import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import { wholeNumber } from '#shared-types/values/fields.ts';
import { asCents, asWhole } from '#shared-types/values/typed-number.ts';
import { asDate, asText, eachLine, optional, readForm, required, UNFINISHED_DATE } from './read-form.ts';

const FILLED = {
  sellerName: 'Harbor',
  priceCents: '12,50',
  quantity: '20',
  labResultsDate: '',
  shortLink: '',
};

const read = (typed: Partial<typeof FILLED>) =>
  readForm({ ...FILLED, ...typed }, batchFields.shape, {
    sellerName: required(asText),
    priceCents: required(asCents),
    quantity: required(asWhole),
    labResultsDate: optional(asDate, null),
  });

test('a form is read into what its command takes', () => {
  expect(read({})).toEqual({
    sellerName: 'Harbor',
    priceCents: 1250,
    quantity: 20,
    labResultsDate: null,
    shortLink: '',
  });
});

test('every fault is told at once, and an empty field heads them', () => {
  const typed = {
    priceCents: '1,200',
    quantity: '50-2',
    labResultsDate: UNFINISHED_DATE,
    shortLink: 'lab.example',
  };
  expect(() => read({ ...typed, sellerName: ' ' })).toThrow(
    expect.objectContaining({
      message: 'Please fill in all required fields',
      faults: {
        sellerName: 'This field is required',
        priceCents: expect.stringContaining('could mean 1200 or 1.2'),
        quantity: 'Quantity must be a whole number from 0 to 1,000,000',
        labResultsDate: 'This date is unfinished, or there is no such day',
        shortLink: 'Short link must be a link that starts with http:// or https://',
      },
    }),
  );
  expect(() => read({ labResultsDate: '0026-03-01' })).toThrow('The year must have four digits');
});

test("a command's own refusal also holds every fault", () => {
  const links = batchFields.pick({ shortLink: true, labResultsUrl: true });
  expect(() => parseOrRefuse(links, { shortLink: 'a', labResultsUrl: 'b' })).toThrow(
    expect.objectContaining({ faults: { shortLink: expect.any(String), labResultsUrl: expect.any(String) } }),
  );
});

test('each line of a list has its own fault', () => {
  const lines = ['2', '0', '3-1'].map((quantity, index) => ({ key: `k${index}`, quantity }));
  const quantityOf = ({ quantity }: (typeof lines)[number]) =>
    parseOrRefuse(wholeNumber('Quantity', 1), asWhole(quantity));
  expect(() => readForm({ lines }, {}, { lines: eachLine(quantityOf) })).toThrow(
    expect.objectContaining({ faults: { 'lines.k1': expect.any(String), 'lines.k2': expect.any(String) } }),
  );
});
