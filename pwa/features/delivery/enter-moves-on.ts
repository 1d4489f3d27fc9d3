import type { KeyboardEvent } from 'react';

/** What is filled in already is passed over. Tab still reaches it. */
const STOPS = '[name=quantity], [name=price][value=""], [name=supplierLot], [type=date], [type=search]';

/** Enter goes to the next field that needs typing. It never saves, since nobody can tell that the last row is in. */
export function enterMovesOn(event: KeyboardEvent<HTMLElement>): void {
  const { key, target, currentTarget, nativeEvent } = event;
  if (key !== 'Enter' || nativeEvent.isComposing || !(target instanceof HTMLInputElement)) return;
  event.preventDefault();
  if (target.type === 'search') return;
  const inputs = [...currentTarget.querySelectorAll('input')];
  inputs
    .slice(inputs.indexOf(target) + 1)
    .find((input) => input.matches(STOPS))
    ?.focus();
}
