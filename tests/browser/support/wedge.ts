import type { Page } from '@playwright/test';

const GAP_SECONDS = 0.005;

/**
 * Types as a USB scanner does, ending in CR LF. Each key carries the time at which a scanner would have sent it,
 * so that a busy machine cannot make it look like a person.
 */
export async function scanWithWedge(page: Page, text: string): Promise<void> {
  const input = await page.context().newCDPSession(page);
  let timestamp = Date.now() / 1000;
  for (const character of `${text}\r\r`) {
    const key = character === '\r' ? { key: 'Enter', windowsVirtualKeyCode: 13 } : { key: character };
    timestamp += GAP_SECONDS;
    await input.send('Input.dispatchKeyEvent', { type: 'keyDown', text: character, timestamp, ...key });
    await input.send('Input.dispatchKeyEvent', { type: 'keyUp', timestamp, ...key });
  }
  await input.detach();
}
