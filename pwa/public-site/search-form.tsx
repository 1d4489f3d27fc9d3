import type { InputHTMLAttributes, ReactElement, ReactNode } from 'react';
import { SCANNER_WORDS } from '../scanner/scanner-words.ts';
import { COULD_NOT_CHECK } from '#shared-types/public/lookup.ts';
import { Icon } from './icons.tsx';
import { Banner } from './layout.tsx';

interface SearchFormProps {
  action: string;
  submitLabel: string;
  pendingLabel: string;
  children: ReactNode;
}

/** A plain GET form, which needs no script. The script finds its parts by their ids. */
export function SearchForm({ action, submitLabel, pendingLabel, children }: SearchFormProps): ReactElement {
  return (
    <form id="search" role="search" className="card" action={action} noValidate>
      {children}
      <button id="search-button" className="button primary" data-pending-label={pendingLabel}>
        {submitLabel}
      </button>
      <div id="search-failure" role="alert" className="stack" hidden>
        <Banner tone="neutral" icon="clock" heading={COULD_NOT_CHECK} as="h2">
          <p>Network error occurred. Please check your connection and try again.</p>
        </Banner>
        <button className="button">Try Again</button>
      </div>
      <p className="divider quiet scripted-only">or</p>
      <button id="scan-button" type="button" className="button scripted-only">
        <Icon name="scan" size={22} />
        {SCANNER_WORDS.title}
      </button>
    </form>
  );
}

interface TermFieldProps extends InputHTMLAttributes<HTMLInputElement> {
  label: ReactNode;
  emptyMessage: string;
  wasLeftEmpty: boolean;
}

export function TermField({ label, emptyMessage, wasLeftEmpty, ...input }: TermFieldProps): ReactElement {
  return (
    <div className="field">
      <label htmlFor="term">{label}</label>
      <input
        id="term"
        type="text"
        required
        autoComplete="off"
        autoCapitalize="characters"
        autoCorrect="off"
        spellCheck={false}
        enterKeyHint="search"
        aria-invalid={wasLeftEmpty}
        aria-errormessage="term-error"
        {...input}
      />
      <p id="term-error" role="alert" className="field-error" hidden={!wasLeftEmpty}>
        {emptyMessage}
      </p>
    </div>
  );
}
