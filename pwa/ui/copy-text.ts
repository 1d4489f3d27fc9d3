/** Puts text on the clipboard, or throws. Call it from a tap. */
export async function copyText(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain HTTP has no such clipboard, and a browser may refuse it.
    copyBySelecting(text);
  }
}

/** Selects without taking the focus, which an open dialog or menu would not let go. */
function copyBySelecting(text: string): void {
  const holder = document.body.appendChild(document.createElement('span'));
  Object.assign(holder, { className: 'visually-hidden', textContent: text });
  getSelection()?.selectAllChildren(holder);
  function supply(event: ClipboardEvent): void {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  }
  document.addEventListener('copy', supply);
  const isCopied = document.execCommand('copy');
  document.removeEventListener('copy', supply);
  holder.remove();
  if (!isCopied) throw new Error('The browser did not allow copying');
}
