import { editOf } from '#shared-types/commands/edit.ts';
import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import { FILE_RULES } from '#shared-types/files/file-rules.ts';
import { createPeptide, deletePeptide, editPeptide } from '#shared-types/peptides/commands.ts';
import { byNameAndDose, peptideFields, type PeptideFields } from '#shared-types/peptides/peptide.ts';
import { newId } from '#shared-types/values/random.ts';
import type { AdminRouter } from '../http/routers.ts';
import { readForm } from '../http/uploads.ts';
import type { Services } from '../services.ts';
import { execute } from '../store/execute.ts';
import { selectLive } from '../store/rows.ts';
import { pageOf, recordAt } from './lists.ts';
import { presentPeptide } from './presenters.ts';
import { numberField, requestBody, textField } from './request-fields.ts';
import { requireFields } from './required-fields.ts';

export const peptideBody = requestBody({
  name: textField,
  dose: numberField,
  doseUnit: peptideFields.shape.doseUnit.optional(),
  prefix: textField,
});

const FILES = { image: FILE_RULES.picture };

export function addPeptideRoutes(router: AdminRouter, services: Services): void {
  router.get('/api/peptides', async (ctx) => {
    const peptides = await selectLive(services.db, 'peptides').orderBy('id');
    ctx.body = pageOf(ctx, peptides.sort(byNameAndDose)).map(presentPeptide);
  });

  router.post('/api/peptides', async (ctx) => {
    const { fields, files } = await readForm(ctx, FILES);
    const body = parseOrRefuse(peptideBody, fields);
    requireFields(body, ['name', 'dose', 'prefix']);
    const id = newId();
    const peptide = await execute(
      services,
      ctx.state.author,
      async (writer) => {
        await writer.run(createPeptide, {
          ...body,
          id,
          doseUnit: body.doseUnit ?? 'mg',
          imageFile: files.image?.id,
        });
        return recordAt(writer.rows, 'peptides', id);
      },
      Object.values(files),
    );
    ctx.status = 201;
    ctx.body = presentPeptide(peptide);
  });

  router.put('/api/peptides/:id', async (ctx) => {
    const { fields, files } = await readForm(ctx, FILES);
    const body = parseOrRefuse(peptideBody, fields);
    const peptide = await execute(
      services,
      ctx.state.author,
      async (writer) => {
        const stored = await recordAt(writer.rows, 'peptides', ctx.params.id);
        await writer.run(editPeptide, editOf<PeptideFields>(stored, { ...body, imageFile: files.image?.id }));
        return recordAt(writer.rows, 'peptides', stored.id);
      },
      Object.values(files),
    );
    ctx.body = presentPeptide(peptide);
  });

  router.delete('/api/peptides/:id', async (ctx) => {
    await execute(services, ctx.state.author, async (writer) => {
      await writer.run(deletePeptide, { id: (await recordAt(writer.rows, 'peptides', ctx.params.id)).id });
    });
    ctx.body = { message: 'Peptide deleted successfully' };
  });
}
