import {
  pullReply,
  pullRequest,
  pushReply,
  pushRequest,
  returnLogReply,
  returnLogRequest,
  uploadQuery,
  uploadReply,
} from '#shared-types/sync/protocol.ts';
import { fileHash } from '#shared-types/values/fields.ts';
import type { Area } from '../operation.ts';

const CONTRACT = {
  409: 'The app has another `schema` (`update_needed`), or is of another shop (`other_shop`)',
};

export const sync: Area = {
  name: 'Sync',
  description:
    'How tablets send their work and fetch changes. It changes between releases, so scripts use the other routes. A `forked` reply says that the server was restored from a backup.',
  operations: {
    'POST /api/sync/push': {
      id: 'push',
      summary: 'Send queued commands',
      description:
        'Each is `{ id, name, at, input, stamps? }`, is applied at most once, and gets an outcome of its own.',
      body: { schema: pushRequest },
      reply: pushReply,
      errors: CONTRACT,
    },
    'POST /api/sync/pull': {
      id: 'pull',
      summary: 'Fetch a page of changed rows, by table',
      description:
        "Start with a null cursor, and ask again until the cursor's `position` reaches its `version`.",
      body: { schema: pullRequest },
      reply: pullReply,
      errors: CONTRACT,
    },
    'POST /api/sync/log': {
      id: 'returnLog',
      summary: "Hand back part of a tablet's sealed log after a restore",
      isPublic: true,
      body: { schema: returnLogRequest },
      reply: returnLogReply,
      errors: { 409: 'The app has another `schema`', 429: 'Too many requests came from this address' },
    },
    'PUT /api/files/{hash}': {
      id: 'uploadFile',
      summary: 'Store a PDF or an image under its SHA-256, whole or in parts',
      path: { hash: fileHash },
      body: { mediaType: 'application/octet-stream' },
      query: uploadQuery,
      reply: uploadReply,
    },
  },
};
