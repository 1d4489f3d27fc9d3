/** Longer than a double tap, and shorter than it takes to read what the first tap brought. */
const GUARD_MS = 500;
/** How far a finger strays between two taps. A neighbouring button's middle is further off. */
const RADIUS_PX = 26;

const PRESS_EVENTS = ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'touchstart', 'touchend', 'click'];

/**
 * A tap often moves something else under the finger: the next row, the next question, the page behind a dialog.
 * So after each tap an invisible disc covers that spot for a moment, and takes the second tap of a double tap.
 */
export function guardAgainstDoubleTaps(): void {
  const disc = document.createElement('div');
  Object.assign(disc.style, {
    position: 'fixed',
    zIndex: '3000000',
    width: `${2 * RADIUS_PX}px`,
    height: `${2 * RADIUS_PX}px`,
    borderRadius: '50%',
    touchAction: 'manipulation',
  });
  let timer: ReturnType<typeof setTimeout> | undefined;
  let endsAt = 0;

  function liftIn(ms: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => disc.remove(), ms);
  }

  function onPress(event: Event): void {
    if (event.target === disc) {
      // Menus close at a press outside them, and a field would lose the focus.
      event.stopImmediatePropagation();
      if (event.type === 'mousedown') event.preventDefault();
      // If it were removed in mid-tap, the rest of that tap would reach what lies beneath.
      liftIn(event.type === 'click' ? endsAt - event.timeStamp : GUARD_MS);
    } else if (event.type === 'click' && isTapOnControl(event as MouseEvent)) {
      const { clientX, clientY } = event as MouseEvent;
      Object.assign(disc.style, { left: `${clientX - RADIUS_PX}px`, top: `${clientY - RADIUS_PX}px` });
      document.body.append(disc);
      endsAt = event.timeStamp + GUARD_MS;
      liftIn(GUARD_MS);
    }
  }
  for (const type of PRESS_EVENTS) addEventListener(type, onPress, { capture: true });
}

/** A key or a script clicks with no `detail`. In a field or on plain text, a double tap selects a word. */
function isTapOnControl({ detail, target }: MouseEvent): boolean {
  if (detail === 0 || !(target instanceof Element)) return false;
  if (target.matches('textarea, select, input:not([type=checkbox], [type=radio])')) return false;
  const isText = [...target.childNodes].some((node) => node instanceof Text);
  return !isText || target.closest('button, a, label, [role^=menuitem], [role=option]') !== null;
}
