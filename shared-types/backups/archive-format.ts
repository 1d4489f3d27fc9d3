import { z } from 'zod';
import { deviceInUse } from '../sync/protocol.ts';

/* An archive is gzipped JSON, one value to a line: a header, then chunks of rows, then the SHA-256 of all before it. */

export const ARCHIVE_FORMAT = 'batch-tracker-backup';

export const chunkSchema = z.object({
  table: z.string(),
  columns: z.array(z.string()),
  rows: z.array(z.array(z.string().nullable())),
});
export type Chunk = z.infer<typeof chunkSchema>;

/**
 * One that a device saved has the synced tables, each row as one column of JSON, and then `DEVICE_FILES`. It has the
 * shop's id and the slips' tokens, and never the secret.
 */
export const deviceHeader = z.object({
  format: z.literal(ARCHIVE_FORMAT),
  formatVersion: z.literal(2),
  /** When its rows were last known to be current. */
  createdAt: z.iso.datetime(),
  schema: z.int(),
  /** Null from a device that last synced before shops had ids. */
  shopId: z.string().nullable(),
  /** The newest commit in its rows. */
  version: z.int().min(0),
  device: deviceInUse,
  devicesInUse: z.array(deviceInUse),
  /** Sealed. It opens only under the secret of the server that its rows came from. */
  checkpoint: z.string().nullable(),
  /** Commands whose effects are in its rows, and that a device may send again. */
  appliedIds: z.array(z.uuid()),
});
export type DeviceHeader = z.infer<typeof deviceHeader>;

/** Its columns are a file's hash and its bytes in base64. A picture may be the resized copy. */
export const DEVICE_FILES = 'files';

export const DEVICE_BACKUP_LACKS =
  'the history of changes, the password, the staff, the connection to the store, and the COAs that were added elsewhere or over 90 days ago';
