import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { readFile, rm, writeFile } from 'node:fs/promises';
import http from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import Router from '@koa/router';
import Koa from 'koa';
import { z } from 'zod';
import { errorReply } from '#shared-types/sync/protocol.ts';
import { resetPassword } from '../access/reset-password.ts';
import { sendNewBackup } from '../backup/routes.ts';
import { SetupError, type Config } from '../config.ts';
import { HttpError, replyToErrors } from '../http/errors.ts';
import { listen } from '../listen.ts';
import type { Services } from '../services.ts';

/* Only one process can open the embedded database, so the command line asks the server that holds it. It does so on
   a port of its own, which no proxy or other machine reaches, with a token that only DATA_DIR's owner can read. */

const controlFile = z.object({ url: z.url(), token: z.string() });

function controlPath(dataDir: string): string {
  return join(dataDir, 'control.json');
}

/** Returns what closes it. */
export async function openControlPort(services: Services, config: Config): Promise<() => Promise<void>> {
  const token = randomBytes(32).toString('hex');
  const router = new Router();
  router.post('/backup', (ctx) => sendNewBackup(ctx, services));
  router.post('/reset-password', async (ctx) => {
    ctx.body = { password: await resetPassword(services.db, config) };
  });

  const app = new Koa();
  app.silent = true;
  app.use(replyToErrors(services.log));
  app.use((ctx, next) => {
    const given = Buffer.from(ctx.get('Authorization'));
    if (given.length === token.length && timingSafeEqual(given, Buffer.from(token))) return next();
    throw new HttpError(401, 'wrong_token', "The running server did not accept DATA_DIR's token. Try again.");
  });
  app.use(router.routes());

  const handle = app.callback();
  const listener = await listen(
    { host: '127.0.0.1', port: 0 },
    (request, response) => void handle(request, response),
  );
  const path = controlPath(config.dataDir);
  await rm(path, { force: true });
  await writeFile(path, JSON.stringify({ url: listener.url, token }), { mode: 0o600 });
  return async () => {
    await rm(path, { force: true });
    await listener.close();
  };
}

export async function askRunningServer(
  dataDir: string,
  path: '/backup' | '/reset-password',
): Promise<http.IncomingMessage> {
  let response: http.IncomingMessage;
  try {
    const { url, token } = controlFile.parse(JSON.parse(await readFile(controlPath(dataDir), 'utf8')));
    const request = http.request(url + path, {
      method: 'POST',
      agent: false,
      headers: { Authorization: token },
    });
    [response] = (await once(request.end(), 'response')) as [http.IncomingMessage];
  } catch {
    throw new SetupError(
      `Another Batch Tracker process is using ${dataDir}, and does not answer yet. Try again.`,
    );
  }
  if (response.statusCode === 200) return response;
  const refusal = errorReply.safeParse(await json(response).catch(() => undefined)).data;
  throw new SetupError(refusal?.message ?? `The running server answered ${response.statusCode}.`);
}
