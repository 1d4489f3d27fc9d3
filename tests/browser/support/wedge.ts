import type { Page } from '@playwright/test';

/** Types as a USB scanner does, ending in CR LF. */
export function scanWithWedge(page: Page, text: string): Promise<void> {
  return sendKeys(page, `${text}\r\r`, 0.005);
}

/** Types as a person with one free hand does, ending in Enter. */
export function typeByHand(page: Page, text: string): Promise<void> {
  return sendKeys(page, `${text}\r`, 0.5);
}

/** Each key carries the time at which it would have been sent, so that a busy machine cannot change the pace. */
async function sendKeys(page: Page, keys: string, gapSeconds: number): Promise<void> {
  const input = await page.context().newCDPSession(page);
  let timestamp = Date.now() / 1000;
  for (const character of keys) {
    const key = character === '\r' ? { key: 'Enter', windowsVirtualKeyCode: 13 } : { key: character };
    timestamp += gapSeconds;
    await input.send('Input.dispatchKeyEvent', { type: 'keyDown', text: character, timestamp, ...key });
    await input.send('Input.dispatchKeyEvent', { type: 'keyUp', timestamp, ...key });
  }
  await input.detach();
}
