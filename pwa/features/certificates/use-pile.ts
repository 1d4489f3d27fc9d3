import { useEffect, useState } from 'react';
import { FILE_RULES } from '#shared-types/files/file-rules.ts';
import { newId } from '#shared-types/values/random.ts';
import { emptyCertificate, type Certificate } from '../../certificates/certificate.ts';
import { readCertificateFile } from '../../certificates/read-file.ts';
import { pickFile, type PickedFile } from '../../data/files.ts';
import { messageOf } from '../../ui/forms/use-submit.ts';
import { droppedFiles } from './dropped-files.ts';

/** One certificate to confirm. A file that holds several becomes a sheet for each. */
export interface Sheet {
  key: string;
  name: string;
  state: 'waiting' | 'added' | 'skipped' | 'refused';
  /** None while it is being checked, and for a report that is typed in. */
  file?: PickedFile;
  /** None while it is being read. */
  certificate?: Certificate;
  /** How many certificates its file holds. */
  bundleSize: number;
  /** Why the file was refused, or not read in full. */
  problem?: string;
  /** The batch that it was added to. */
  batchId?: string;
}

export interface Pile {
  sheets: Sheet[];
  current: Sheet | undefined;
  add(files: File[]): void;
  addBlank(): void;
  settle(sheet: Sheet, outcome: Pick<Sheet, 'state' | 'batchId'>): void;
  /** Puts a skipped sheet at the end of the queue, so that the open form stays. */
  takeUp(sheet: Sheet): void;
}

type SetSheets = (change: (sheets: Sheet[]) => Sheet[]) => void;

export function usePile(): Pile {
  const [sheets, setSheets] = useState<Sheet[]>([]);
  const change = (key: string, changes: Partial<Sheet>): void => setSheets(changed(key, changes));

  useEffect(() => {
    const leaving = new AbortController();
    function takeDropped(): void {
      const files = droppedFiles.value;
      if (files.length === 0) return;
      droppedFiles.set([]);
      void readInto(setSheets, files, leaving.signal);
    }
    const unsubscribe = droppedFiles.subscribe(takeDropped);
    // After React's trial mount in development, which would take the files and abort.
    const timer = setTimeout(takeDropped);
    return () => {
      clearTimeout(timer);
      unsubscribe();
      leaving.abort();
    };
  }, []);

  return {
    sheets,
    current: sheets.find(({ state }) => state === 'waiting'),
    add: (files) => droppedFiles.set(files),
    addBlank: () =>
      setSheets((all) => [
        ...all,
        { ...newSheet('A report with no file'), certificate: emptyCertificate(1) },
      ]),
    settle: ({ key }, outcome) => change(key, outcome),
    takeUp: (sheet) =>
      setSheets((all) => [...all.filter(({ key }) => key !== sheet.key), { ...sheet, state: 'waiting' }]),
  };
}

function newSheet(name: string): Sheet {
  return { key: newId(), name, state: 'waiting', bundleSize: 1 };
}

function changed(key: string, changes: Partial<Sheet>): (sheets: Sheet[]) => Sheet[] {
  return (sheets) => sheets.map((sheet) => (sheet.key === key ? { ...sheet, ...changes } : sheet));
}

/** One file at a time, so that the first can be confirmed while the rest are read. */
async function readInto(setSheets: SetSheets, files: File[], signal: AbortSignal): Promise<void> {
  const queue = files.map((given) => ({ given, sheet: newSheet(given.name) }));
  setSheets((all) => [...all, ...queue.map(({ sheet }) => sheet)]);
  for (const {
    given,
    sheet: { key },
  } of queue) {
    if (signal.aborted) return;
    const file = await pickFile(given, FILE_RULES.labReport).catch((failure: unknown) => {
      setSheets(
        changed(key, { state: 'refused', problem: messageOf(failure, 'The file could not be read') }),
      );
    });
    if (!file) continue;
    setSheets(changed(key, { file }));
    const { certificates, problem } = await readCertificateFile(file, signal);
    const found = certificates.length > 0 ? certificates : [emptyCertificate(1)];
    const split = (sheet: Sheet): Sheet[] =>
      found.map((certificate, index) => ({
        ...sheet,
        certificate,
        problem,
        bundleSize: found.length,
        ...(found.length > 1 && { key: `${key}.${index}`, name: `${sheet.name}, page ${certificate.page}` }),
      }));
    setSheets((all) => all.flatMap((sheet) => (sheet.key === key ? split(sheet) : sheet)));
  }
}
