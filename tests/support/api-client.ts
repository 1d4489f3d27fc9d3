export const PASSWORD = 'correct horse battery';

export interface Reply {
  status: number;
  headers: Headers;
  text: string;
  // Tests read whatever the server sent.
  // oxlint-disable-next-line typescript/no-explicit-any
  body: any;
}

export type ApiClient = ReturnType<typeof apiClient>;

/** Calls a server as a script would. Signed out, unless it is given a cookie. */
export function apiClient(url: string, baseHeaders: Record<string, string> = {}) {
  async function send(
    method: string,
    path: string,
    body?: unknown,
    headers: Record<string, string> = {},
  ): Promise<Reply> {
    const isRaw =
      body === undefined ||
      typeof body === 'string' ||
      body instanceof FormData ||
      body instanceof Uint8Array;
    const response = await fetch(url + path, {
      method,
      redirect: 'manual',
      headers: { ...baseHeaders, ...(isRaw ? {} : { 'Content-Type': 'application/json' }), ...headers },
      body: (isRaw ? body : JSON.stringify(body)) as BodyInit | undefined,
    });
    const text = await response.text();
    const isJson = response.headers.get('Content-Type')?.startsWith('application/json');
    return {
      status: response.status,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : undefined,
    };
  }
  return {
    url,
    headers: baseHeaders,
    send,
    get: (path: string, headers?: Record<string, string>) => send('GET', path, undefined, headers),
    post: (path: string, body?: unknown, headers?: Record<string, string>) =>
      send('POST', path, body, headers),
    put: (path: string, body?: unknown) => send('PUT', path, body),
    delete: (path: string) => send('DELETE', path),
  };
}

export async function signedInClient(url: string, password = PASSWORD, name?: string) {
  const reply = await apiClient(url).post('/api/session', { name, password });
  if (reply.status !== 200) throw new Error(`Could not sign in: ${reply.text}`);
  return apiClient(url, { Cookie: reply.headers.getSetCookie()[0]?.split(';')[0] ?? '' });
}

/** A multipart body. Bytes become files. */
export function formOf(fields: Record<string, string | number | boolean | Uint8Array>) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    if (value instanceof Uint8Array)
      form.set(name, new Blob([value as Uint8Array<ArrayBuffer>]), `${name}.bin`);
    else form.set(name, String(value));
  }
  return form;
}

/** Puts records into a shop through its REST routes, and returns them as those present them. */
export function givenThrough(api: ApiClient) {
  async function create(path: string, body: unknown) {
    const reply = await api.post(path, body);
    if (reply.status !== 201) throw new Error(`POST ${path}: ${reply.status} ${reply.text}`);
    return reply.body;
  }
  const peptide = (fields = {}) =>
    create(
      '/api/peptides',
      formOf({ name: 'BPC-157', dose: 10, doseUnit: 'mg', prefix: 'BPC010', ...fields }),
    );
  return {
    peptide,
    async batch(fields: Parameters<typeof formOf>[0] = {}) {
      const peptideId = fields.peptideId ?? (await peptide()).id;
      const usual = { sellerName: 'Northfield Synthesis', price: '18.75', quantity: 100, status: 'approved' };
      return create(
        '/api/batches',
        formOf({ ...usual, manufactureDate: '2020-01-15', expiryDate: '2099-03-01', ...fields, peptideId }),
      );
    },
    order: (fields: object) => create('/api/coa-tracking', { orderNumber: '1001', ...fields }),
  };
}
