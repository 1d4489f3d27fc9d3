import type { SheetKind } from '#shared-types/spreadsheets/columns.ts';
import {
  importEvent,
  type ImportEvent,
  type ImportOutcome,
  type ImportProgress,
  type ReadingChoices,
} from '#shared-types/spreadsheets/import-protocol.ts';
import type { useTablet } from '../../data/tablet-context.ts';

type Link = ReturnType<typeof useTablet>['link'];

const TIMEOUT_MS = 30 * 60_000;
const CONNECTION_LOST = 'The connection to the server was lost.';

export interface Upload {
  kind: SheetKind;
  file: File;
  choices: ReadingChoices;
}

export async function sendImport(
  link: Link,
  { kind, file, choices }: Upload,
  dryRun: boolean,
  onProgress: (progress: ImportProgress) => void,
): Promise<ImportOutcome> {
  const body = new FormData();
  body.set('progress', 'true');
  body.set('dryRun', String(dryRun));
  for (const [name, choice] of Object.entries(choices))
    body.set(name, typeof choice === 'string' ? choice : JSON.stringify(choice));
  body.set('file', file);
  const response = await link.send(`/api/import/${kind}`, { body, timeoutMs: TIMEOUT_MS });
  for await (const event of eventsIn(response)) {
    if (!('progress' in event)) return event;
    onProgress(event.progress);
  }
  throw new Error(CONNECTION_LOST);
}

/** Ends early if the reply breaks off, or is not our server's. */
async function* eventsIn(response: Response): AsyncGenerator<ImportEvent> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  try {
    for (let piece = await reader?.read(); piece && !piece.done; piece = await reader?.read()) {
      const lines = (unfinished + piece.value).split('\n');
      unfinished = lines.pop() ?? '';
      for (const line of lines) yield importEvent.parse(JSON.parse(line));
    }
  } catch {
    return;
  }
}

export async function fetchExport(link: Link, kind: SheetKind): Promise<File> {
  const response = await link.send(`/api/export/${kind}.csv`, { timeoutMs: TIMEOUT_MS });
  // A Wi-Fi sign-in page also answers 200, but names no file.
  const name = /filename="?([^";]+)/.exec(response.headers.get('Content-Disposition') ?? '')?.[1];
  const content = await response.blob().catch(() => undefined);
  if (!name || !content) throw new Error(`${CONNECTION_LOST} Nothing was downloaded.`);
  return new File([content], name, { type: content.type });
}
