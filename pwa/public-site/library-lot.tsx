import type { ReactElement } from 'react';
import { LAB_TEST_LABELS, LAB_TESTS } from '#shared-types/batches/lab-tests.ts';
import type { Verdict } from '#shared-types/batches/verdict.ts';
import { verifyPath } from '#shared-types/batches/verify-url.ts';
import type { LibraryLot } from '#shared-types/public/library.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { isolated } from '#shared-types/values/text-direction.ts';
import { NEW_TAB } from './layout.tsx';
import { MARKS, outcomeOf } from './test-results.tsx';
import { VERDICT_WORDS } from './verdict-banner.tsx';

/** A lot that is listed and not released shares its code with another. */
export const LOT_STANDINGS: Record<Verdict, string> = {
  recalled: 'Recalled',
  rejected: 'Rejected',
  expired: 'Expired',
  failed_test: 'Failed a test',
  unreleased: 'Shared code',
  verified: 'Verified',
};

function Lot({ lot }: { lot: LibraryLot }): ReactElement {
  const { batchCode, verdict, recall, labResultsDate, expiryDate, coaUrl } = lot;
  const tested = LAB_TESTS.filter((test) => outcomeOf(lot, test) !== 'untested');
  return (
    <li className="lot">
      <p className="links">
        <a className="code" href={verifyPath(batchCode)}>
          {batchCode}
        </a>
        <span className={`tag ${VERDICT_WORDS[verdict].tone}`}>{LOT_STANDINGS[verdict]}</span>
        {coaUrl && (
          <a className="end" href={coaUrl} aria-label={`View COA of ${batchCode}`} {...NEW_TAB}>
            View COA
          </a>
        )}
      </p>
      {recall && (
        <p className="small notes">{`Recalled on ${formatDate(recall.date)}. ${recall.publicNotice}`}</p>
      )}
      <p className="results small">
        {tested.length === 0 && 'No lab results are on file.'}
        {tested.map((test) => (
          <span key={test}>
            {`${LAB_TEST_LABELS[test]} `}
            <b>{isolated(lot[`${test}Result`] ?? '')}</b> {MARKS[outcomeOf(lot, test)]}
          </span>
        ))}
      </p>
      <p className="quiet small">{`${labResultsDate ? `Report dated ${formatDate(labResultsDate)} · ` : ''}Expiry ${formatDate(expiryDate)}`}</p>
    </li>
  );
}

export function Lots({ lots }: { lots: LibraryLot[] }): ReactElement {
  return (
    <ul className="lots">
      {lots.map((lot) => (
        <Lot key={lot.id} lot={lot} />
      ))}
    </ul>
  );
}
