import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { saveDeviceBackup } from '#pwa/sync/device-backup.ts';
import { exportUnsentWork } from '#pwa/sync/unsent-work.ts';
import { COMMANDS } from '#shared-types/commands/registry.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { addReport } from '#shared-types/lab-reports/commands.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { receiveStoreOrder } from '#shared-types/store/receive-store-order.ts';
import { newId, newToken } from '#shared-types/values/random.ts';
import { Dice } from '#tests/simulation/dice.ts';
import { saveSomething } from '#tests/simulation/save-something.ts';
import { startStaffedShop } from '#tests/staff/staffed-shop.ts';
import { backUp } from '#tests/support/backups.ts';
import { aBatch, anOrder, aPeptide, TODAY } from '#tests/support/inputs.ts';
import { aPickedPdf } from '#tests/support/picked-file.ts';
import { aPdf, sha256 } from '#tests/support/samples.ts';
import { meaningOf } from './shop-meaning.ts';
import { writeStoredTablet } from './stored-tablet.ts';

/** One shop's day, with every file that it could leave behind, and what the shop held at each point. */
export async function storeRelease(directory: URL) {
  const { server, api, adas, bens, orderId, stock, linesOf, syncAll } = await startStaffedShop();
  const fileNamed = (name: string) => new URL(name, directory);
  const dice = new Dice(2);
  async function doEveryKindOfWork() {
    for (const name of COMMANDS.keys()) await saveSomething(bens, dice, name);
  }
  /** The dice may have asked for a COA on every approved batch. */
  async function stockUntested(...batch: Parameters<typeof stock>) {
    await api.put('/api/settings', { requireCoa: false });
    return stock(...batch);
  }
  await mkdir(directory, { recursive: true });

  const { store } = (await server.get('orders', orderId))!;
  for (let step = 0; step < 60; step++) await saveSomething(bens, dice);
  await doEveryKindOfWork();
  await syncAll();
  // The dice leave little in good order, so this is added: a tested batch, a failed one, and a packed store order.
  const { batch, peptide } = await stockUntested('GOOD', 'Semax', 10);
  const report = await aPickedPdf();
  await syncAll();
  await bens.run(
    addReport,
    { id: newId(), batchId: batch.id, purity: { result: '99.2%', pass: true }, coaFile: report.hash },
    { files: [report] },
  );
  await server.given.batch({ peptideId: peptide.id, customBatchCode: 'FAILED', purityResult: '62%' });
  const order = { id: newId(), orderNumber: '2001', orderDate: TODAY, slipToken: newToken() };
  const details = { ...store!, id: 502, lines: linesOf([{ name: 'Semax 10mg', quantity: 2 }]) };
  await server.run(receiveStoreOrder, { ...order, details }, { phase: 'sync' });
  await syncAll();
  await adas.run(packOrder, {
    id: order.id,
    packedOn: TODAY,
    packings: [{ batchId: batch.id, lineId: 1, quantity: 2 }],
  });
  await syncAll();
  await copyFile(await backUp(server.services.db, server.time.now), fileNamed('server.backup'));
  const atBackup = await meaningOf(server);

  await doEveryKindOfWork();
  await syncAll();
  const late = await stockUntested('LATE', 'Selank', 5);
  await api.post('/api/coa-tracking', {
    orderNumber: 'BY-SCRIPT',
    batchCode: 'LATE',
    customerName: 'Zoë Müller',
  });
  await syncAll();
  await writeFile(fileNamed('device.backup'), (await saveDeviceBackup(bens.db, bens.now())).stream());
  const atLastSync = await meaningOf(server);

  await adas.run(recordOrder, anOrder([{ id: late.batch.id, take: 3 }], { orderNumber: 'UNSENT' }));
  await writeStoredTablet(fileNamed('packer-tablet.json'), adas);

  const pdf = await aPdf('Not sent yet');
  const coa = { ...report, hash: sha256(pdf), bytes: new Uint8Array(pdf).buffer };
  await doEveryKindOfWork();
  const unsold = aPeptide({ name: 'Epitalon', prefix: 'EPI' });
  await bens.run(createPeptide, unsold);
  await bens.run(createBatch, aBatch(unsold, { coaFile: coa.hash }), { files: [coa], force: true });
  await writeFile(fileNamed('unsent-work.json'), await exportUnsentWork(bens.db));
  await bens.syncFully();
  const withUnsentWork = await meaningOf(server);

  await writeFile(
    fileNamed('meaning.json'),
    JSON.stringify({ atBackup, atLastSync, withUnsentWork }, null, 1),
  );
}
