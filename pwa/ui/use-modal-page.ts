import { useEffect, useState } from 'react';

let openCount = 0;

/**
 * Makes the page behind a dialog inert, and returns focus when it closes. Fluent does both only for dialogs that
 * stay mounted and open from its own triggers, so the root element opts out of its hiding.
 */
export function useModalPage(): void {
  const [opener] = useState(() => {
    const menuOwner = document.activeElement?.closest('[role="menu"]')?.getAttribute('aria-labelledby');
    return menuOwner ? document.getElementById(menuOwner) : document.activeElement;
  });
  useEffect(() => {
    const page = document.getElementById('root') as HTMLElement;
    page.inert = ++openCount > 0;
    return () => {
      page.inert = --openCount > 0;
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  }, [opener]);
}
