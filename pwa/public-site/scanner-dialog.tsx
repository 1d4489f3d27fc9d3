import type { ReactElement } from 'react';
import { SCANNER_WORDS } from '../scanner/scanner-words.ts';
import { Icon } from './icons.tsx';

/** Closed until the script opens it. A part with `data-phases` shows only in those phases of the scan. */
export function ScannerDialog(): ReactElement {
  return (
    <dialog id="scanner" aria-labelledby="scanner-title">
      <div className="card">
        <form method="dialog" className="heading-row">
          <h2 id="scanner-title">{SCANNER_WORDS.title}</h2>
          <button className="button icon-button" aria-label="Close">
            <Icon name="close" size={22} />
          </button>
        </form>
        <div className="viewfinder" data-phases="starting scanning">
          <video id="scanner-video" muted playsInline aria-hidden="true" />
        </div>
        <div className="centered" data-phases="starting scanning">
          <b data-phases="starting">{SCANNER_WORDS.starting}</b>
          <b data-phases="scanning">{SCANNER_WORDS.position}</b>
          <p className="quiet small">{SCANNER_WORDS.automatic}</p>
        </div>
        <div role="alert" className="stack" data-phases="error">
          <div className="banner bad">
            <Icon name="warning" size={28} />
            <div>
              <h3>{SCANNER_WORDS.errorTitle}</h3>
              <p id="scanner-error" />
            </div>
          </div>
          <ul>
            {SCANNER_WORDS.advice.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        </div>
        <p id="scanner-note" role="status" className="banner neutral" />
        <div className="actions">
          <button id="scanner-retry" className="button primary" data-phases="error">
            {SCANNER_WORDS.retry}
          </button>
          <button id="scanner-torch" className="button">
            {SCANNER_WORDS.torch}
          </button>
          <button id="scanner-use-photo" className="button">
            {SCANNER_WORDS.usePhoto}
          </button>
        </div>
        <input id="scanner-photo" type="file" accept="image/*" hidden />
      </div>
    </dialog>
  );
}
