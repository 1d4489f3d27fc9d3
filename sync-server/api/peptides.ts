import { z } from 'zod';
import { editOf } from '#shared-types/commands/edit.ts';
import { FILE_RULES } from '#shared-types/files/file-rules.ts';
import { createPeptide, deletePeptide, editPeptide } from '#shared-types/peptides/commands.ts';
import {
  byNameAndDose,
  MAX_PREFIX_LENGTH,
  peptideFields,
  type PeptideFields,
} from '#shared-types/peptides/peptide.ts';
import { newId } from '#shared-types/values/random.ts';
import { execute, executeWithFiles } from '../data/execute.ts';
import { selectLive } from '../data/rows.ts';
import { formBody } from '../http/request-body.ts';
import { route, type Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import { pageOf, pagingQuery, recordAt } from './lists.ts';
import { messageReply, peptideReply, presentPeptide } from './presenters.ts';
import { nullableNumberField, numberField, requestBody, textField } from './request-fields.ts';

const peptideBody = requestBody({
  name: textField,
  dose: numberField,
  doseUnit: peptideFields.shape.doseUnit.optional(),
  prefix: textField,
  minPurity: nullableNumberField,
  minNetContentPercent: nullableNumberField,
  maxEndotoxin: nullableNumberField,
  endotoxinUnit: peptideFields.shape.endotoxinUnit.optional(),
});

const rules = {
  ...peptideFields.shape,
  prefix: z.string().max(MAX_PREFIX_LENGTH).describe('Stored in upper case'),
};
const FILES = { image: FILE_RULES.picture };

export function peptideRoutes(services: Services): Route[] {
  return [
    route('GET /api/peptides', {
      access: 'staff',
      id: 'listPeptides',
      summary: 'List peptides, by name and dose',
      query: pagingQuery,
      reply: z.array(peptideReply),
      async handle(_, { query }) {
        const peptides = await selectLive(services.db, 'peptides').orderBy('id');
        return pageOf(query, peptides.sort(byNameAndDose)).map(presentPeptide);
      },
    }),

    route('POST /api/peptides', {
      access: 'owner',
      id: 'createPeptide',
      summary: 'Add a peptide',
      body: formBody(peptideBody, { rules, files: FILES, required: ['name', 'dose', 'prefix'] }),
      status: 201,
      reply: peptideReply,
      handle: (ctx, { body: { fields, files } }) =>
        executeWithFiles(services, ctx.state.author, Object.values(files), async (writer) => {
          const id = newId();
          await writer.run(createPeptide, {
            ...fields,
            id,
            doseUnit: fields.doseUnit ?? 'mg',
            imageFile: files.image?.id,
          });
          return presentPeptide(await recordAt(writer.rows, 'peptides', id));
        }),
    }),

    route('PUT /api/peptides/:id', {
      access: 'owner',
      id: 'updatePeptide',
      summary: 'Change a peptide',
      body: formBody(peptideBody, { rules, files: FILES }),
      reply: peptideReply,
      handle: (ctx, { body: { fields, files } }) =>
        executeWithFiles(services, ctx.state.author, Object.values(files), async (writer) => {
          const stored = await recordAt(writer.rows, 'peptides', ctx.params.id);
          await writer.run(
            editPeptide,
            editOf<PeptideFields>(stored, { ...fields, imageFile: files.image?.id }),
          );
          return presentPeptide(await recordAt(writer.rows, 'peptides', stored.id));
        }),
    }),

    route('DELETE /api/peptides/:id', {
      access: 'owner',
      id: 'deletePeptide',
      summary: 'Delete a peptide',
      reply: messageReply,
      errors: { 409: 'It has batches or stock (`in_use`)' },
      handle: (ctx) =>
        execute(services, ctx.state.author, async (writer) => {
          const { id } = await recordAt(writer.rows, 'peptides', ctx.params.id);
          await writer.run(deletePeptide, { id });
          return { message: 'Peptide deleted successfully' };
        }),
    }),
  ];
}
