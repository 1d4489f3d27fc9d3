import type { ReactElement } from 'react';
import { useLocalState } from '../../data/tablet-context.ts';
import { useIsOwner, usePersonName } from '../../data/use-person.ts';
import { useSettings } from '../../data/use-settings.ts';
import { useSyncStatus } from '../../data/use-sync-status.ts';
import { formatMoment } from '../../domain-ui/moment.tsx';

/** A CSS string. A code may hold any printable character. */
const quoted = (text: string): string =>
  `"${text.replace(/[^\w ]/gu, (character) => `\\${character.codePointAt(0)?.toString(16)} `)}"`;

/** Whose record it is, when it was printed, and what it may lack. */
export function PrintedHeading({
  batchCode,
  printedAt,
}: {
  batchCode: string;
  printedAt: string;
}): ReactElement {
  const { shopName, timeZone } = useSettings();
  const [name, isOwner] = [usePersonName(), useIsOwner()];
  const { connection, isReady } = useSyncStatus();
  const hasUnsent = useLocalState().outbox.length > 0;
  const moment = formatMoment(printedAt, timeZone);
  const cautions = [
    (!isReady || connection !== 'online') &&
      'This device was not in step with the server, so work done on other devices may be missing.',
    hasUnsent && 'It held changes that had not synced, which History does not show.',
    !isOwner && "A packer's copy has no orders, reports or history. An owner can print the whole record.",
  ].filter(Boolean);
  return (
    <div className="print-only">
      {/* So that a sheet which comes loose still says what it belongs to. */}
      <style>{`@page {
        margin: 14mm 14mm 16mm;
        @bottom-left { content: ${quoted(`Batch ${batchCode} · printed ${moment}`)}; font: 10px sans-serif; }
        @bottom-right { content: "Page " counter(page) " of " counter(pages); font: 10px sans-serif; }
      }`}</style>
      <div>{`${shopName} · Printed ${moment} (${timeZone}) by ${name}`}</div>
      {cautions.length > 0 && <strong>{cautions.join(' ')}</strong>}
    </div>
  );
}
