import { z } from 'zod';
import { MAX_CODE_LENGTH } from '#shared-types/batches/batch-code.ts';
import { batchFields } from '#shared-types/batches/batch.ts';
import { LAB_TESTS, labTest } from '#shared-types/batches/lab-tests.ts';
import { MAX_PREFIX_LENGTH, peptideFields } from '#shared-types/peptides/peptide.ts';
import { batchBody, newBatchBody } from '../../batch-body.ts';
import { pagingQuery } from '../../lists.ts';
import { peptideBody } from '../../peptides.ts';
import { batchReply, peptideReply } from '../../presenters.ts';
import { statsReply } from '../../stats.ts';
import { messageReply, type Area } from '../operation.ts';

const IMAGE = 'A PNG, JPG, WebP or GIF of up to 5MB';
const COA = 'The certificate of analysis: a PDF of up to 10MB';

const peptideRequest = {
  schema: peptideBody,
  rules: {
    ...peptideFields.shape,
    prefix: z.string().max(MAX_PREFIX_LENGTH).describe('Stored in upper case'),
  },
  files: { image: IMAGE },
};

export const peptides: Area = {
  name: 'Peptides',
  description: 'The products.',
  schemas: { Peptide: peptideReply },
  operations: {
    'GET /api/peptides': {
      id: 'listPeptides',
      summary: 'List peptides, by name and dose',
      query: pagingQuery,
      reply: z.array(peptideReply),
    },
    'POST /api/peptides': {
      id: 'createPeptide',
      summary: 'Add a peptide',
      body: { ...peptideRequest, required: ['name', 'dose', 'prefix'] },
      status: 201,
      reply: peptideReply,
    },
    'PUT /api/peptides/{id}': {
      id: 'updatePeptide',
      summary: 'Change a peptide',
      body: peptideRequest,
      reply: peptideReply,
    },
    'DELETE /api/peptides/{id}': {
      id: 'deletePeptide',
      summary: 'Delete a peptide',
      reply: messageReply,
      errors: { 409: 'It has batches or stock (`in_use`)' },
    },
  },
};

const batchRules = {
  ...batchFields.shape,
  ...Object.fromEntries(LAB_TESTS.map((test) => [`${test}Result`, labTest.shape.result])),
  customBatchCode: z.string().max(MAX_CODE_LENGTH).describe('Without one, a code is generated'),
  addToInventory: z.boolean().describe('Also books the vials into inventory. Off by default'),
};

export const batches: Area = {
  name: 'Batches',
  description:
    'Production batches. A lab test is passed (its flag is true), failed (a result, and the flag false) or not tested (neither).',
  schemas: { Batch: batchReply },
  operations: {
    'GET /api/batches': {
      id: 'listBatches',
      summary: 'List batches, newest first',
      query: pagingQuery,
      reply: z.array(batchReply),
    },
    'POST /api/batches': {
      id: 'createBatch',
      summary: 'Add a batch',
      body: {
        schema: newBatchBody,
        rules: batchRules,
        required: ['peptideId', 'sellerName', 'price', 'quantity', 'manufactureDate', 'expiryDate'],
        files: { coa: COA },
      },
      status: 201,
      reply: batchReply,
      errors: { 404: 'There is no such peptide', 409: 'The code is in use, or once was (`duplicate_code`)' },
    },
    'PUT /api/batches/{id}': {
      id: 'updateBatch',
      summary: 'Change a batch',
      body: { schema: batchBody, rules: batchRules, files: { coa: COA, qrCode: IMAGE } },
      reply: batchReply,
    },
    'DELETE /api/batches/{id}': {
      id: 'deleteBatch',
      summary: 'Delete a batch',
      reply: messageReply,
      errors: { 409: 'It has been packed or recalled (`in_use`)' },
    },
    'POST /api/batches/{id}/qr': {
      id: 'makeBatchQrCode',
      summary: "Draw the QR code for a batch's label",
      reply: z.object({ qrCode: z.string().describe('A PNG, as a data URL') }),
      errors: { 409: 'No public URL is set (`no_public_url`)' },
    },
    'GET /api/stats': { id: 'getStats', summary: "Get the dashboard's counts", reply: statsReply },
  },
};
