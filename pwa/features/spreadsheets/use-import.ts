import { useRef, useState } from 'react';
import {
  FILE_TOO_LARGE,
  IMPORT_LIMITS,
  MEGABYTE,
  type ImportOutcome,
  type ImportProgress,
  type Reading,
} from '#shared-types/spreadsheets/import-protocol.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { messageOf } from '../../ui/forms/use-submit.ts';
import { sendImport, type Upload } from './transfers.ts';

type ImportState = {
  upload: Upload;
  dryRun: boolean;
  /** The latest for this file. It stays in view while a change to it is tried. */
  reading?: Reading;
} & (
  | ImportOutcome
  | { progress: ImportProgress | undefined }
  /** No outcome arrived, so the same request is worth sending again. */
  | { failure: string }
);

interface Import {
  state: ImportState | undefined;
  preview(upload: Upload): void;
  save(upload: Upload): void;
  clear(): void;
}

export function useImport(): Import {
  const tablet = useTablet();
  const [state, setState] = useState<ImportState>();
  const latest = useRef(0);

  async function send(upload: Upload, dryRun: boolean): Promise<void> {
    const turn = ++latest.current;
    const isSameFile = upload.file === state?.upload.file && upload.kind === state.upload.kind;
    const request = { upload, dryRun, reading: isSameFile ? state.reading : undefined };
    const show = (next: ImportState): void => {
      if (turn === latest.current) setState(next);
    };
    if (upload.file.size > IMPORT_LIMITS.megabytes * MEGABYTE)
      return show({ ...request, refusal: { code: 'too_large', message: FILE_TOO_LARGE } });
    show({ ...request, progress: undefined });
    try {
      // A copy, so that what is saved is what was previewed, even if the file on disk has changed since.
      const file = new File([await upload.file.arrayBuffer()], upload.file.name);
      request.upload = { ...upload, file };
      const outcome = await sendImport(tablet.link, request.upload, dryRun, (progress) =>
        show({ ...request, progress }),
      );
      const { reading = request.reading } = 'report' in outcome ? outcome.report : outcome.refusal;
      show({ ...request, ...outcome, reading });
    } catch (error) {
      show({ ...request, failure: messageOf(error, 'The file could not be read. Choose it again.') });
    }
    if (!dryRun) tablet.requestSync();
  }

  return {
    state,
    preview: (upload) => void send(upload, true),
    save: (upload) => void send(upload, false),
    clear() {
      latest.current++;
      setState(undefined);
    },
  };
}
