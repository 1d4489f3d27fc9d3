import type { Page } from '@playwright/test';

const NAMED_KEYS: Record<string, object> = {
  '\r': { key: 'Enter', windowsVirtualKeyCode: 13 },
  '\t': { key: 'Tab', windowsVirtualKeyCode: 9, text: '' },
};

/** Types as a USB scanner does, ending in CR LF unless it is set otherwise. */
export function scanWithWedge(
  page: Page,
  text: string,
  { end = '\r\r', msPerKey = 5, startedAt = Date.now() } = {},
): Promise<void> {
  return sendKeys(page, text + end, msPerKey / 1000, startedAt);
}

/** Types as a person with one free hand does, ending in Enter. */
export function typeByHand(page: Page, text: string): Promise<void> {
  return sendKeys(page, `${text}\r`, 0.5);
}

/** Each key carries the time at which it would have been sent, so that a busy machine cannot change the pace. */
async function sendKeys(page: Page, keys: string, gapSeconds: number, startedAt = Date.now()): Promise<void> {
  const input = await page.context().newCDPSession(page);
  let timestamp = startedAt / 1000;
  for (const character of keys) {
    const key = NAMED_KEYS[character] ?? { key: character };
    timestamp += gapSeconds;
    await input.send('Input.dispatchKeyEvent', { type: 'keyDown', text: character, timestamp, ...key });
    await input.send('Input.dispatchKeyEvent', { type: 'keyUp', timestamp, ...key });
  }
  await input.detach();
}

/** Stands among scans for sending the form that has the focus. */
export const SUBMIT = '';

/** Several scans with no time for the page to keep up: all their keys are made in one go. */
export function scanAtOnce(page: Page, ...codes: string[]) {
  return page.evaluate((texts) => {
    const timeStamp = performance.now();
    for (const text of texts) {
      if (!text) document.activeElement?.closest('form')?.requestSubmit();
      for (const key of text ? [...text.split(''), 'Enter'] : []) {
        const event = new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true });
        document.activeElement?.dispatchEvent(
          Object.defineProperty(event, 'timeStamp', { value: timeStamp }),
        );
      }
    }
  }, codes);
}
