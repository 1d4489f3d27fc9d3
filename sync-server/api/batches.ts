import QRCode from 'qrcode';
import { z } from 'zod';
import { generateBatchCode } from '#shared-types/batches/batch-code.ts';
import { BATCH_DEFAULTS, REQUIRED_KEYS, type BatchFields } from '#shared-types/batches/batch-fields.ts';
import type { Batch } from '#shared-types/batches/batch.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { deleteBatch } from '#shared-types/batches/delete-batch.ts';
import { editBatch } from '#shared-types/batches/edit-batch.ts';
import { labelUrl, QR_IMAGE_OPTIONS } from '#shared-types/batches/verify-url.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { FILE_RULES } from '#shared-types/files/file-rules.ts';
import { readLimits } from '#shared-types/lab-reports/read-limits.ts';
import { readSettings } from '#shared-types/settings/read-settings.ts';
import { configuredPublicUrl } from '#shared-types/settings/settings.ts';
import { newId } from '#shared-types/values/random.ts';
import { execute, executeWithFiles } from '../data/execute.ts';
import { databaseSource, selectLive } from '../data/rows.ts';
import { HttpError } from '../http/errors.ts';
import { formBody } from '../http/request-body.ts';
import { route, type Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import { batchBody, batchFieldsOf, batchRules, newBatchBody } from './batch-body.ts';
import { paged, pagingQuery, recordAt } from './lists.ts';
import { batchReply, messageReply, presentBatches, type BatchReply } from './presenters.ts';

const NO_PUBLIC_URL = 'A QR code needs the public URL. Set it in Settings, or as PUBLIC_URL.';

export function batchRoutes(services: Services): Route[] {
  const present = async (batch: Batch): Promise<BatchReply | undefined> =>
    (await presentBatches(services, [batch])).get(batch.id);

  return [
    route('GET /api/batches', {
      access: 'staff',
      id: 'listBatches',
      summary: 'List batches, newest first',
      query: pagingQuery,
      reply: z.array(batchReply),
      async handle(_, { query }) {
        const newestFirst = selectLive(services.db, 'batches').orderBy('createdAt', 'desc').orderBy('id');
        return [...(await presentBatches(services, await paged(query, newestFirst))).values()];
      },
    }),

    route('POST /api/batches', {
      access: 'owner',
      id: 'createBatch',
      summary: 'Add a batch',
      body: formBody(newBatchBody, {
        rules: batchRules,
        files: { coa: FILE_RULES.coa },
        required: ['peptideId', ...REQUIRED_KEYS],
      }),
      status: 201,
      reply: batchReply,
      errors: { 404: 'There is no such peptide', 409: 'The code is in use, or once was (`duplicate_code`)' },
      handle: (ctx, { body: { fields, files } }) =>
        executeWithFiles(services, ctx.state.author, Object.values(files), async (writer) => {
          const id = newId();
          const peptide = await recordAt(writer.rows, 'peptides', fields.peptideId);
          await writer.run(createBatch, {
            ...(batchFieldsOf(
              fields,
              BATCH_DEFAULTS,
              await readLimits(writer.rows, peptide.id),
            ) as BatchFields),
            id,
            peptideId: peptide.id,
            batchCode: fields.customBatchCode?.trim() || (await generateBatchCode(writer.rows, peptide)),
            coaFile: files.coa?.id,
            inventoryItemId: fields.addToInventory ? newId() : undefined,
          });
          return recordAt(writer.rows, 'batches', id);
        }).then(present),
    }),

    route('PUT /api/batches/:id', {
      access: 'owner',
      id: 'updateBatch',
      summary: 'Change a batch',
      body: formBody(batchBody, {
        rules: batchRules,
        files: { coa: FILE_RULES.replacementCoa, qrCode: FILE_RULES.qrImage },
      }),
      reply: batchReply,
      handle: (ctx, { body: { fields, files } }) =>
        executeWithFiles(services, ctx.state.author, Object.values(files), async (writer) => {
          const stored = await recordAt(writer.rows, 'batches', ctx.params.id);
          const wanted = {
            ...batchFieldsOf(fields, stored, await readLimits(writer.rows, stored.peptideId)),
            coaFile: files.coa?.id,
            qrFile: files.qrCode?.id,
          };
          await writer.run(editBatch, editOf<BatchFields>(stored, wanted));
          return recordAt(writer.rows, 'batches', stored.id);
        }).then(present),
    }),

    route('DELETE /api/batches/:id', {
      access: 'owner',
      id: 'deleteBatch',
      summary: 'Delete a batch',
      reply: messageReply,
      errors: { 409: 'It has been packed or recalled (`in_use`)' },
      handle: (ctx) =>
        execute(services, ctx.state.author, async (writer) => {
          const { id } = await recordAt(writer.rows, 'batches', ctx.params.id);
          await writer.run(deleteBatch, { id });
          return { message: 'Batch deleted successfully' };
        }),
    }),

    route('POST /api/batches/:id/qr', {
      access: 'owner',
      id: 'makeBatchQrCode',
      summary: "Draw the QR code for a batch's label",
      reply: z.object({ qrCode: z.string().describe('A PNG, as a data URL') }),
      errors: { 409: 'No public URL is set (`no_public_url`)' },
      async handle(ctx) {
        const source = databaseSource(services.db);
        const batch = await recordAt(source, 'batches', ctx.params.id);
        const publicUrl = configuredPublicUrl(await readSettings(source));
        if (publicUrl === '') throw new HttpError(409, 'no_public_url', NO_PUBLIC_URL);
        return { qrCode: await QRCode.toDataURL(labelUrl(publicUrl, batch.batchCode), QR_IMAGE_OPTIONS) };
      },
    }),
  ];
}
