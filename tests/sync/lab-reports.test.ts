import { expect, test } from 'vitest';
import { editSteps } from '#pwa/domain-ui/batch-form/edit-steps.ts';
import { settleAttentionItem } from '#shared-types/attention/commands.ts';
import { groupItems } from '#shared-types/attention/group-items.ts';
import type { BatchFields } from '#shared-types/batches/batch-fields.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { reportsOf } from '#shared-types/lab-reports/batch-view.ts';
import { addReport, editReport, withdrawReport } from '#shared-types/lab-reports/commands.ts';
import type { ReportFields } from '#shared-types/lab-reports/lab-report.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { newId } from '#shared-types/values/random.ts';
import { restoreBackup } from '#sync-server/backup/restore-backup.ts';
import { anOrder } from '#tests/support/inputs.ts';
import { releasedBackupWith } from '#tests/support/released-backup.ts';
import { startShop } from '#tests/support/shop.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';
import { changeBatch, inEitherOrder } from './two-tablets.ts';

const passed = (result: string) => ({ result, pass: true });
const failed = (result: string) => ({ result, pass: false });

async function add(tablet: TestTablet, { id: batchId }: { id: string }, fields: Partial<ReportFields>) {
  const id = newId();
  await tablet.run(addReport, { id, batchId, ...fields }, { force: true });
  return id;
}

/** As the Edit Batch form saves. */
async function fillInForm(tablet: TestTablet, { id }: { id: string }, changes: Partial<BatchFields>) {
  const shown = (await tablet.get('batches', id))!;
  const reports = await tablet.view.read((rows) => reportsOf(rows, shown));
  await tablet.runAll(editSteps(shown, reports, { ...shown, ...changes }, false), { force: true });
}

inEitherOrder('the batch form changes only the reports that it showed', async (shop) => {
  const resultsOf = async ({ id }: { id: string }) =>
    (await shop.server.rows('labReports'))
      .filter(({ batchId }) => batchId === id)
      .map((each) => `${each.labReportNumber} ${each.purity.result}`)
      .sort();
  await add(shop.a, shop.y.batch, {
    labReportNumber: 'R1',
    labResultsDate: '2026-03-01',
    purity: passed('98%'),
  });
  await shop.sync();
  await add(shop.a, shop.x.batch, { labReportNumber: 'E1', endotoxin: passed('1 EU/mg') });
  await fillInForm(shop.b, shop.x.batch, { labReportNumber: 'P1', purity: passed('99%') });
  await add(shop.a, shop.y.batch, {
    labReportNumber: 'R2',
    labResultsDate: '2026-04-01',
    purity: failed('62%'),
  });
  await fillInForm(shop.b, shop.y.batch, { purity: passed('98.5%') });
  await shop.sync();
  expect(await resultsOf(shop.x.batch)).toEqual(['E1 ', 'P1 99%']);
  expect([await resultsOf(shop.y.batch), await shop.verdict('Y')]).toEqual([
    [expect.stringContaining('R1 98'), 'R2 62%'],
    'failed_test',
  ]);
});

inEitherOrder(
  'a result that went into a report that was withdrawn meanwhile is under the bell',
  async (shop) => {
    const id = await add(shop.a, shop.x.batch, { purity: passed('99%') });
    await shop.sync();
    await shop.a.run(withdrawReport, { id });
    await fillInForm(shop.b, shop.x.batch, { endotoxin: passed('1 EU/mg') });
    await shop.sync();
    expect(await shop.server.rows('attentionItems')).toMatchObject([{ fixes: [{ label: 'Restore it' }] }]);
  },
);

test('correcting a failure and rejecting the batch in one form does not release it', async () => {
  const { server, addTablet } = await startShop();
  const batch = await server.given.batch({ purityResult: '62%' });
  const tablet = await addTablet();
  await fillInForm(tablet, batch, { purity: passed('99%'), status: 'rejected' });
  expect(await tablet.get('batches', batch.id)).toMatchObject({ status: 'rejected', wasReleased: false });
});

test.each([fillInForm, changeBatch])(
  'rule 9: a new date does not hide a failure that its author had not seen (%#)',
  async (change) => {
    const { server, api, visitor, addTablet } = await startShop();
    const batch = await server.given.batch({
      labResultsDate: '2026-03-01',
      purityResult: '99%',
      endotoxinResult: '1 EU/mg',
      endotoxinPass: true,
    });
    const tablet = await addTablet();
    await api.post(`/api/batches/${batch.id}/reports`, {
      reportDate: '2026-04-01',
      endotoxinResult: '48 EU/mg',
    });
    await change(tablet, batch, { labResultsDate: '2026-04-05' });
    await tablet.syncFully();
    expect((await visitor.get(`/api/batches/code/${batch.batchCode}`)).body.verdict).toBe('failed_test');
    expect((await server.rows('attentionItems')).map(({ kind }) => kind)).toContain('conflict');
  },
);

inEitherOrder('rule 9: reports that two tablets added offline both survive', async (shop) => {
  await add(shop.a, shop.x.batch, { labResultsDate: '2026-03-01', purity: passed('99%') });
  await add(shop.b, shop.x.batch, { labResultsDate: '2026-03-02', endotoxin: passed('1 EU/mg') });
  await add(shop.b, shop.x.batch, { labResultsDate: '2026-02-01', purity: failed('90%') });
  await shop.sync();
  expect(await shop.server.rows('labReports')).toHaveLength(3);
  expect(await shop.server.get('batches', shop.x.batch.id)).toMatchObject({
    purity: passed('99%'),
    endotoxin: passed('1 EU/mg'),
  });
  expect([await shop.verdict('X'), await shop.kinds()]).toEqual(['verified', []]);
});

inEitherOrder(
  'rule 9: a failed retest stays, whatever the batch form or a packer did meanwhile',
  async (shop) => {
    await changeBatch(shop.a, shop.x.batch, { purity: passed('98%'), labResultsDate: '2026-03-01' });
    await shop.sync();
    await add(shop.a, shop.x.batch, { labResultsDate: '2026-04-01', purity: failed('90%') });
    await changeBatch(shop.b, shop.x.batch, { purity: passed('99%') });
    await shop.b.run(recordOrder, anOrder([shop.x.batch]));
    await shop.sync();
    expect(await shop.verdict('X')).toBe('failed_test');
    expect(await shop.kinds()).toEqual(expect.arrayContaining(['failed-test', 'unfit-batch']));
  },
);

inEitherOrder('rule 9: a failure is not withdrawn by someone who had not seen it', async (shop) => {
  const id = await add(shop.a, shop.x.batch, { purity: passed('99%') });
  await shop.sync();
  await shop.a.run(withdrawReport, { id });
  await shop.b.run(
    editReport,
    editOf<ReportFields>((await shop.b.get('labReports', id))!, { purity: failed('90%') }),
  );
  await shop.sync();
  expect([await shop.verdict('X'), new Set(await shop.kinds())]).toEqual([
    'failed_test',
    new Set(['conflict', 'failed-test']),
  ]);

  await shop.a.run(withdrawReport, { id });
  await shop.sync();
  expect(await shop.verdict('X')).toBe('verified');
});

inEitherOrder(
  'work done offline is held to the limit that its author saw, and to a COA rule that came since',
  async (shop) => {
    await changeBatch(shop.a, shop.y.batch, { status: 'testing' });
    await shop.sync();
    const id = await add(shop.a, shop.x.batch, { purity: passed('96%') });
    await changeBatch(shop.b, shop.y.batch, { status: 'approved' });
    await shop.api.put('/api/settings', { minPurity: 98, requireCoa: true });
    await shop.sync();
    expect(await shop.server.get('labReports', id)).toMatchObject({
      purity: passed('96%'),
      limits: { purity: { bound: 95 } },
    });
    expect([await shop.verdict('X'), await shop.verdict('Y'), await shop.kinds()]).toEqual([
      'verified',
      'unreleased',
      ['needs-coa'],
    ]);
  },
);

test('a report that customers would not see is asked about', async () => {
  const { server, addTablet } = await startShop();
  const batch = await server.given.batch({ purityResult: '99%', labResultsDate: '2026-03-01' });
  const tablet = await addTablet();
  const report = { id: newId(), batchId: batch.id, purity: failed('90%') };
  await expect(tablet.run(addReport, report)).rejects.toThrow('has no date, so it counts as the oldest');
  await expect(tablet.run(addReport, { ...report, labResultsDate: '2026-02-01' })).rejects.toThrow(
    'is newer',
  );
});

test("release 1.0's results are each batch's first report, and passes outside the limits are listed once", async () => {
  const { server, visitor, addTablet } = await startShop();
  const backup = await releasedBackupWith({
    batches: (rows) => rows.map((row) => ({ ...row, purity: JSON.stringify(passed('62%')) })),
  });
  await restoreBackup(server.services.db, backup, { isUpToDate: true });
  const start = () => startShop({ database: server.database });
  const { api } = await start();
  const published = async () => (await visitor.get('/api/batches/code/SAMPLE-GOOD')).body;
  const { id, coaUrl } = await published();
  expect(await published()).toMatchObject({
    verdict: 'verified',
    purityPass: true,
    coaUrl: expect.any(String),
  });
  const [first, ...others] = (await api.get(`/api/batches/${id}/reports`)).body;
  expect([first, first.limits, others]).toEqual([
    expect.objectContaining({ fileUrl: coaUrl, purityResult: '62%', purityPass: true }),
    {},
    [],
  ]);

  const items = async () =>
    (await server.rows('attentionItems')).filter(({ kind }) => kind === 'outside-limit');
  const count = (await server.rows('batches')).length;
  expect([(await items()).length, groupItems(await items()).length]).toEqual([count, 1]);
  expect((await items()).map(({ message }) => message)).toContain(
    'Batch SAMPLE-GOOD: Purity “62%” is marked as passed, but the limit is at least 95%.',
  );

  const tablet = await addTablet();
  await add(tablet, { id }, { labResultsDate: '2030-01-01', heavyMetal: passed('None') });
  await tablet.syncFully();
  expect(await published()).toMatchObject({ purityResult: '62%', purityPass: true, coaUrl });
  await tablet.run(withdrawReport, { id: first.id });
  await tablet.syncFully();
  expect([(await items()).length, (await published()).coaUrl]).toEqual([count - 1, null]);

  await tablet.run(settleAttentionItem, { id: (await items())[0]!.id });
  await tablet.syncFully();
  await start();
  expect(await items()).toEqual([]);
});
