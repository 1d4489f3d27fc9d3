import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import type { Device } from '#tests/browser/support/device.ts';
import { findBrowser } from '../../.scripts/find-browser.js';

/* Playwright's debugger makes V8 parse a whole script again when it makes an `Error`, which no user pays for. So a
   cold start drives Chromium itself, with no debugger, and in a window like an installed app's. */

const FLAGS = [
  '--headless',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--password-store=basic',
  '--window-size=1180,820',
  // No request gets through, even to this machine.
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--remote-debugging-pipe',
];

/** The little of the DevTools protocol's replies that is read here. */
interface Reply {
  error?: { message: string };
  result: {
    targetInfos: { type: string; targetId: string }[];
    sessionId: string;
    result: { type: string; value: number; description: string };
  };
}

function launch(profile: string) {
  const browser = spawn(findBrowser()!, [...FLAGS, `--user-data-dir=${profile}`, '--app=data:text/html,'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
  });
  const [requests, replies] = [browser.stdio[3] as Writable, browser.stdio[4] as Readable];
  const waiting = new Map<number, (reply: Reply) => void>();
  let [lastId, unread] = [0, ''];
  replies.setEncoding('utf8').on('data', (text: string) => {
    const messages = (unread + text).split('\0');
    unread = messages.pop()!;
    for (const message of messages.map((each) => JSON.parse(each))) waiting.get(message.id)?.(message);
  });
  async function call(method: string, params = {}, sessionId?: string) {
    requests.write(`${JSON.stringify({ id: ++lastId, method, params, sessionId })}\0`);
    const { result, error } = await new Promise<Reply>((resolve) => waiting.set(lastId, resolve));
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }
  return { call, close: () => Promise.all([once(browser, 'exit'), call('Browser.close')]) };
}

function watchFor(selector: string) {
  const shown = (async () => {
    while ((document.querySelector(selector)?.textContent ?? '…') === '…') {
      if (performance.now() > 60_000) throw new Error(`${selector} never showed`);
      await new Promise(requestAnimationFrame);
    }
    return performance.now();
  })();
  Object.assign(window, { shown });
}

/**
 * In a browser that has just started with no network: from navigation to the frame in which `selector` finds something
 * loaded. It leaves the device closed, until its next `restart`.
 */
export async function coldStart(device: Device, path: string, selector: string): Promise<number> {
  await device.context.close();
  const { call, close } = launch(device.profile);
  try {
    let page;
    while (!page) page = (await call('Target.getTargets')).targetInfos.find(({ type }) => type === 'page');
    const { sessionId } = await call('Target.attachToTarget', { targetId: page.targetId, flatten: true });
    const source = `(${watchFor.toString()})(${JSON.stringify(selector)})`;
    await call('Page.enable', {}, sessionId);
    await call('Page.addScriptToEvaluateOnNewDocument', { source }, sessionId);
    await call('Page.navigate', { url: device.url + path }, sessionId);
    const evaluate = async (expression: string) =>
      (await call('Runtime.evaluate', { expression, awaitPromise: true }, sessionId)).result;
    const result = await evaluate('shown');
    if (result.type !== 'number') throw new Error(`${path} did not start: ${result.description}`);
    if ((await evaluate(`fetch('/healthz').then(() => true, () => false)`)).value)
      throw new Error('It was online');
    return result.value;
  } finally {
    await close();
  }
}
