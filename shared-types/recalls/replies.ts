import { z } from 'zod';

/* What only the server knows about a batch. */

const historyEntry = z.object({
  id: z.string(),
  event: z.string().describe('What happened, such as "Edited" or "Recalled"'),
  personName: z.string().nullable().describe("Null for the shop's password, and for the server's own work"),
  deviceName: z.string(),
  madeAt: z.string().describe("When it was done, by that device's clock"),
  receivedAt: z.string().describe('When the server received it'),
  changes: z.array(
    z.object({
      field: z.string(),
      from: z.string().nullable(),
      to: z.string(),
      oldFile: z
        .string()
        .optional()
        .describe('The file that was replaced or removed, which staff can get at `/files/{oldFile}`'),
    }),
  ),
});
export type HistoryEntry = z.infer<typeof historyEntry>;

/** Newest first, in the order that the server applied them. */
export const historyReply = z.array(historyEntry);

export const recallReachReply = z.array(
  z.object({
    id: z.string(),
    name: z.string(),
    lastSyncAt: z.string().nullable(),
    hasReceived: z.boolean(),
  }),
);
export type RecallReach = z.infer<typeof recallReachReply>;
