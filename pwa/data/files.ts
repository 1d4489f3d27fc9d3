import { useLiveQuery } from 'dexie-react-hooks';
import { sha256 as slowSha256 } from '@noble/hashes/sha2';
import { useEffect, useState } from 'react';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { checkFile, type FileRule } from '#shared-types/files/file-rules.ts';
import { displayKey } from '../sync/file-transfers.ts';
import type { LocalFile } from '../sync/storage/stored-records.ts';
import type { PickedFile } from '../sync/tablet.ts';
import { useTablet } from './tablet-context.ts';

export type { PickedFile };

/** Judges a chosen file by its content and hashes it, so that saving has nothing slow left to do. */
export async function pickFile(file: File, rule: FileRule): Promise<PickedFile> {
  if (file.size > rule.maxBytes) throw new Refusal('invalid', rule.tooLarge);
  const bytes = await file.arrayBuffer();
  const checked = checkFile(rule, new Uint8Array(bytes));
  if ('problem' in checked) throw new Refusal('invalid', checked.problem);
  if (checked.type !== 'application/pdf') {
    const image = await createImageBitmap(new Blob([bytes])).catch(() => undefined);
    if (!image) throw new Refusal('invalid', 'The image could not be read: it is damaged');
    image.close();
  }
  return { name: file.name, type: checked.type, bytes, hash: await sha256(bytes) };
}

async function sha256(bytes: ArrayBuffer): Promise<string> {
  // Plain HTTP has no crypto.subtle.
  const digest = isSecureContext
    ? new Uint8Array(await crypto.subtle.digest('SHA-256', bytes))
    : slowSha256(new Uint8Array(bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** An address for a file that this tablet holds, or undefined. */
export function useLocalFileUrl(hash: string | null): string | undefined {
  const { db } = useTablet();
  const file = useLiveQuery(
    async () => (hash ? ((await db.files.get(displayKey(hash))) ?? db.files.get(hash)) : undefined),
    [db, hash],
  );
  return useObjectUrl(file);
}

export function useObjectUrl(file: LocalFile | null | undefined): string | undefined {
  const [made, setMade] = useState<{ file: LocalFile; url: string }>();
  useEffect(() => {
    if (!file) return undefined;
    const url = URL.createObjectURL(new Blob([file.bytes], { type: file.type }));
    // oxlint-disable-next-line react/set-state-in-effect -- the address must be made and revoked as a pair
    setMade({ file, url });
    return () => URL.revokeObjectURL(url);
  }, [file]);
  return made?.file === file ? made?.url : undefined;
}
