import { z } from 'zod';
import { publicBatch } from '#shared-types/public/public-batch.ts';
import { verificationResult } from '#shared-types/public/verification-result.ts';
import type { Area } from '../operation.ts';

const UNCHECKED = {
  503: 'The server cannot vouch for an answer: its database is down, the shop has no batches yet, or work has yet to come back after a restore',
};

const BY_CODE = {
  isPublic: true,
  path: { code: z.string().describe('A batch code in any letter case, or whatever a label scans as') },
  errors: { 404: 'No batch has this code', ...UNCHECKED },
};

export const verification: Area = {
  name: 'Verification',
  description:
    'What customers are told. Any site may call these, without credentials. Show `verdict`, not `status`.',
  schemas: { PublicBatch: publicBatch, VerificationResult: verificationResult },
  operations: {
    'GET /api/batches/code/{code}': {
      ...BY_CODE,
      id: 'verifyBatch',
      summary: 'Verify a batch',
      reply: publicBatch,
    },
    'GET /api/verification/batch/{code}': {
      ...BY_CODE,
      id: 'lookUpBatch',
      summary: 'Look a batch up, in the shape of an order lookup',
      reply: verificationResult,
    },
    'GET /api/verification/order/{number}': {
      id: 'lookUpOrder',
      summary: "List an order's products, each with its batch",
      description:
        "A number alone shows the batches. The order's date, quantities and notes, and the customer's first name, need its email.",
      isPublic: true,
      query: z.object({ email: z.string().optional() }),
      reply: z.array(verificationResult),
      errors: {
        404: 'There is no such order (`not_found`), or the number alone shows nothing (`proof_needed`)',
        429: 'Too many lookups came from this address. `Retry-After` gives the seconds to wait',
        ...UNCHECKED,
      },
    },
  },
};
