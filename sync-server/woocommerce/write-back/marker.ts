import { createHash } from 'node:crypto';

/**
 * Ends each note, so that the store's own notes say what it has been told, whatever this server has lost. It is made
 * of letters and digits, which the store keeps as they are.
 */
export interface Marker {
  storeId: number;
  /** 1 for an order's first note. It tells a change back to the first batches from the note that first named them. */
  count: number;
  /** Stands for the batch codes that the note names. */
  digest: string;
}

const MARKER = /\bBT(\d+)N(\d+)C([0-9A-F]{8})\b/g;

export function digestOf(batchCodes: string[]): string {
  const codes = JSON.stringify([...new Set(batchCodes)].sort());
  return createHash('sha256').update(codes).digest('hex').slice(0, 8).toUpperCase();
}

export function markerText({ storeId, count, digest }: Marker): string {
  return `BT${storeId}N${count}C${digest}`;
}

/** A plugin may copy notes from one order to another, so only this order's markers count. */
export function latestMarkerIn(texts: string[], storeId: number): Marker | undefined {
  return texts
    .flatMap((text) => [...text.matchAll(MARKER)])
    .map(([, id, count, digest = '']) => ({ storeId: Number(id), count: Number(count), digest }))
    .filter((marker) => marker.storeId === storeId)
    .sort((a, b) => b.count - a.count)[0];
}
