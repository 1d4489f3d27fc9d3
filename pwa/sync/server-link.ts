import type { z } from 'zod';
import { errorReply } from '#shared-types/sync/protocol.ts';
import { fetchUntilSilent } from './fetch-until-silent.ts';

export type Fetch = (path: string, init: RequestInit) => Promise<Response>;

/** No answer from our server: no network, a time-out, or something else answering in its place. */
export class Unreachable extends Error {
  constructor() {
    super('The server cannot be reached. Check the connection and try again.');
  }
}

/** Our server, or a proxy in front of it, turned the request down. */
export class Rejected extends Error {
  readonly status: number;
  readonly code: string;
  readonly field: string | undefined;

  constructor(status: number, { code, message, field }: z.infer<typeof errorReply>) {
    super(message);
    this.status = status;
    this.code = code;
    this.field = field;
  }
}

export interface CallOptions {
  method?: string;
  /** Sent as JSON. */
  json?: unknown;
  body?: BodyInit;
  /** How long the server may stay silent. */
  timeoutMs?: number;
  /** In place of the tablet's present session. */
  token?: string;
}

const TIMEOUT_MS = 20_000;

/** Calls the server. It believes a reply only if it has the expected shape, since a captive portal says 200 to anything. */
export class ServerLink {
  /** How long the server may stay silent, unless a call says otherwise. */
  timeoutMs = TIMEOUT_MS;
  readonly #fetch: Fetch;
  readonly #readToken: () => Promise<string | null>;

  constructor(fetch: Fetch, readToken: () => Promise<string | null>) {
    this.#fetch = fetch;
    this.#readToken = readToken;
  }

  async call<Schema extends z.ZodType>(
    path: string,
    reply: Schema,
    options: CallOptions = {},
  ): Promise<z.output<Schema>> {
    const parsed = reply.safeParse(await readJson(await this.send(path, options)));
    if (!parsed.success) throw new Unreachable();
    return parsed.data;
  }

  /** A successful response, unread. */
  async send(
    path: string,
    {
      json,
      body,
      method = json === undefined && !body ? 'GET' : 'POST',
      timeoutMs = this.timeoutMs,
      token: givenToken,
    }: CallOptions = {},
  ): Promise<Response> {
    const token = givenToken ?? (await this.#readToken());
    const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
    if (json !== undefined) headers.set('Content-Type', 'application/json');
    const init = { method, headers, body: json === undefined ? body : JSON.stringify(json) };
    const response = await fetchUntilSilent(
      (signal) => this.#fetch(path, { ...init, signal }),
      timeoutMs,
    ).catch(() => Promise.reject(new Unreachable()));
    if (response.ok) return response;

    const error = errorReply.safeParse(await readJson(response)).data;
    if (error) throw new Rejected(response.status, error);
    if (response.status === 413)
      throw new Rejected(413, {
        code: 'proxy_limit',
        message: 'A proxy in front of the server found this too large',
      });
    throw new Unreachable();
  }
}

function readJson(response: Response): Promise<unknown> {
  return response.json().catch(() => undefined);
}
