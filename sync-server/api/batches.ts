import QRCode from 'qrcode';
import { generateBatchCode } from '#shared-types/batches/batch-code.ts';
import { BATCH_DEFAULTS, type Batch, type BatchFields } from '#shared-types/batches/batch.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { deleteBatch } from '#shared-types/batches/delete-batch.ts';
import { editBatch } from '#shared-types/batches/edit-batch.ts';
import { labelUrl, QR_IMAGE_OPTIONS } from '#shared-types/batches/verify-url.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import { FILE_RULES } from '#shared-types/files/file-rules.ts';
import { configuredPublicUrl, readSettings } from '#shared-types/settings/settings.ts';
import { newId } from '#shared-types/values/random.ts';
import { HttpError } from '../http/errors.ts';
import type { AdminRouter } from '../http/routers.ts';
import { readForm } from '../http/uploads.ts';
import type { Services } from '../services.ts';
import { execute } from '../store/execute.ts';
import { databaseSource, selectLive } from '../store/rows.ts';
import { batchBody, batchFieldsOf, newBatchBody } from './batch-body.ts';
import { paged, recordAt } from './lists.ts';
import { presentBatches } from './presenters.ts';
import { requireFields } from './required-fields.ts';

export function addBatchRoutes(router: AdminRouter, services: Services): void {
  const present = async (batch: Batch): Promise<object | undefined> =>
    (await presentBatches(services, [batch])).get(batch.id);

  router.get('/api/batches', async (ctx) => {
    const batches = await paged(
      ctx,
      selectLive(services.db, 'batches').orderBy('createdAt', 'desc').orderBy('id'),
    );
    ctx.body = [...(await presentBatches(services, batches)).values()];
  });

  router.post('/api/batches', async (ctx) => {
    const { fields, files } = await readForm(ctx, { coa: FILE_RULES.coa });
    const body = parseOrRefuse(newBatchBody, fields);
    requireFields(body, ['peptideId', 'sellerName', 'price', 'quantity', 'manufactureDate', 'expiryDate']);
    const { sellerName, price: priceCents, quantity, manufactureDate, expiryDate } = body;
    const id = newId();
    const batch = await execute(
      services,
      ctx.state.author,
      async (writer) => {
        const peptide = await recordAt(writer.rows, 'peptides', body.peptideId);
        await writer.run(createBatch, {
          ...batchFieldsOf(body, BATCH_DEFAULTS),
          id,
          peptideId: peptide.id,
          batchCode: body.customBatchCode?.trim() || (await generateBatchCode(writer.rows, peptide)),
          sellerName,
          priceCents,
          quantity,
          manufactureDate,
          expiryDate,
          coaFile: files.coa?.id,
          inventoryItemId: body.addToInventory ? newId() : undefined,
        });
        return recordAt(writer.rows, 'batches', id);
      },
      Object.values(files),
    );
    ctx.status = 201;
    ctx.body = await present(batch);
  });

  router.put('/api/batches/:id', async (ctx) => {
    const { fields, files } = await readForm(ctx, {
      coa: FILE_RULES.replacementCoa,
      qrCode: FILE_RULES.qrImage,
    });
    const body = parseOrRefuse(batchBody, fields);
    const batch = await execute(
      services,
      ctx.state.author,
      async (writer) => {
        const stored = await recordAt(writer.rows, 'batches', ctx.params.id);
        const wanted = { ...batchFieldsOf(body, stored), coaFile: files.coa?.id, qrFile: files.qrCode?.id };
        await writer.run(editBatch, editOf<BatchFields>(stored, wanted));
        return recordAt(writer.rows, 'batches', stored.id);
      },
      Object.values(files),
    );
    ctx.body = await present(batch);
  });

  router.delete('/api/batches/:id', async (ctx) => {
    await execute(services, ctx.state.author, async (writer) => {
      await writer.run(deleteBatch, { id: (await recordAt(writer.rows, 'batches', ctx.params.id)).id });
    });
    ctx.body = { message: 'Batch deleted successfully' };
  });

  router.post('/api/batches/:id/qr', async (ctx) => {
    const source = databaseSource(services.db);
    const batch = await recordAt(source, 'batches', ctx.params.id);
    const publicUrl = configuredPublicUrl(await readSettings(source));
    if (publicUrl === '')
      throw new HttpError(
        409,
        'no_public_url',
        'A QR code needs the public URL. Set it in Settings, or as PUBLIC_URL.',
      );
    ctx.body = { qrCode: await QRCode.toDataURL(labelUrl(publicUrl, batch.batchCode), QR_IMAGE_OPTIONS) };
  });
}
