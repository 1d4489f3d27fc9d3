import { z } from 'zod';
import { backupStatus } from '#shared-types/backups/backup-status.ts';
import { recoveryReply } from '#shared-types/sync/protocol.ts';
import type { Area } from '../operation.ts';

const ARCHIVE = { mediaType: 'application/gzip' };

export const backups: Area = {
  name: 'Backups',
  description: 'Archives of the whole shop, files included, that `batch-tracker restore` reads.',
  operations: {
    'GET /api/backup': {
      id: 'downloadNewBackup',
      summary: 'Make a backup now, and download it',
      reply: ARCHIVE,
    },
    'GET /api/backups': { id: 'listBackups', summary: 'List the daily backups', reply: backupStatus },
    'GET /api/backups/{name}': { id: 'downloadBackup', summary: 'Download a daily backup', reply: ARCHIVE },
    'GET /api/recovery': {
      id: 'getRecovery',
      summary: 'See what a restored server is waiting for',
      reply: recoveryReply,
    },
    'POST /api/recovery/confirm': {
      id: 'confirmRecovery',
      summary: 'Stop waiting, and let the public pages answer from the records as they are',
      reply: recoveryReply,
    },
  },
};

export const server: Area = {
  name: 'Server',
  description: 'The server itself.',
  operations: {
    'GET /healthz': {
      id: 'checkHealth',
      summary: 'Check that the server and its database answer',
      isPublic: true,
      reply: z.object({ status: z.literal('ok') }),
    },
    'GET /api/openapi.json': {
      id: 'getOpenApiDocument',
      summary: 'Get this document',
      reply: z.looseObject({ openapi: z.string() }),
    },
  },
};
