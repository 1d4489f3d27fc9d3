import { z } from 'zod';
import { pullReply, pullRequest, pushReply, pushRequest } from '#shared-types/sync/protocol.ts';
import { fileHash } from '#shared-types/values/fields.ts';
import type { Area } from '../operation.ts';

export const sync: Area = {
  name: 'Sync',
  description:
    'How tablets send their work and fetch changes. A `forked` reply says that the server was restored from a backup.',
  operations: {
    'POST /api/sync/push': {
      id: 'push',
      summary: 'Send queued commands',
      description:
        'Each is `{ id, name, at, input, seen? }`, is applied at most once, and gets an outcome of its own.',
      body: { schema: pushRequest },
      reply: pushReply,
    },
    'POST /api/sync/pull': {
      id: 'pull',
      summary: 'Fetch a page of changed rows, by table',
      description:
        "Start with a null cursor, and ask again until the cursor's `position` reaches its `version`.",
      body: { schema: pullRequest },
      reply: pullReply,
    },
    'PUT /api/files/{hash}': {
      id: 'uploadFile',
      summary: 'Store a PDF or an image under its SHA-256',
      path: { hash: fileHash },
      body: { mediaType: 'application/octet-stream' },
      reply: z.object({ id: fileHash }),
    },
  },
};
