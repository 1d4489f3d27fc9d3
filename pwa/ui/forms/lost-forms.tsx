import { Button } from '@fluentui/react-components';
import { useContext, useEffect, type ReactNode } from 'react';
import { Notice } from '../notice.tsx';
import { savedChoice } from '../saved-choice.ts';
import { hasUnsavedForm, unsavedForms } from './form-element.tsx';
import { forgetLostForm, keepLostForms, typedText, typedTextOf, useLostForms } from './typed-text.ts';
import { TypistContext } from './typist.ts';

const leftBehind = savedChoice('unsaved-forms', typedText.array());

/**
 * Has the browser ask before the tab closes on a filled form. An iPad never asks, and any tablet may close a hidden
 * app, so the text is also put aside while the tab is hidden, for the next start to show.
 */
function guardTab(): () => void {
  const stop = new AbortController();
  const options = { signal: stop.signal, capture: true };
  let wasAsked = false;
  let hasPutAside = false;
  // A save that was under way can end while the tab is hidden.
  const observer = new MutationObserver(putAside);

  function ask(event: Event): void {
    if (!hasUnsavedForm()) return;
    event.preventDefault();
    wasAsked = true;
    // If the person goes on working, they chose to stay on the page.
    for (const work of ['pointerdown', 'keydown'])
      addEventListener(work, () => (wasAsked = false), { ...options, once: true });
  }

  function putAside(): void {
    const forms = document.hidden && !wasAsked ? unsavedForms() : [];
    if (forms.length > 0 || hasPutAside) leftBehind.save(forms.map(typedTextOf));
    hasPutAside = forms.length > 0;
    if (!hasPutAside) return observer.disconnect();
    observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ['data-unsaved'] });
  }

  const found = leftBehind.read() ?? [];
  if (found.length > 0) leftBehind.save([]);
  keepLostForms(found);
  addEventListener('beforeunload', ask, options);
  document.addEventListener('visibilitychange', putAside, options);
  return () => {
    stop.abort();
    observer.disconnect();
  };
}

/** The text of each form that closed unsaved, to be read or copied. */
export function LostForms(): ReactNode {
  const { name } = useContext(TypistContext);
  // Anew for each person, which takes what the last one left out of storage.
  useEffect(guardTab, [name]);
  return useLostForms().map((text, index) => (
    <Notice
      key={index}
      intent="warning"
      title={`${text.title} was not saved.`}
      actions={<Button onClick={() => forgetLostForm(text)}>Discard</Button>}
    >
      It held:
      <div style={{ whiteSpace: 'pre-wrap' }}>{text.lines.join('\n')}</div>
    </Notice>
  ));
}
