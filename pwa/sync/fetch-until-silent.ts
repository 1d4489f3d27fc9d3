/**
 * Fetches for as long as bytes keep coming, and gives up once none has for `silenceMs`. A limit on the whole request
 * would fail for ever on a link that is slow but works.
 */
export async function fetchUntilSilent(
  start: (signal: AbortSignal) => Promise<Response>,
  silenceMs: number,
): Promise<Response> {
  const request = new AbortController();
  function unlessSilent<Result>(step: Promise<Result>): Promise<Result> {
    const timer = setTimeout(() => request.abort(), silenceMs);
    return step.finally(() => clearTimeout(timer));
  }

  const response = await unlessSilent(start(request.signal));
  const reader = response.status === 204 ? undefined : response.body?.getReader();
  if (!reader) return response;
  const body = new ReadableStream<Uint8Array>({
    async pull(stream) {
      const { done, value } = await unlessSilent(reader.read());
      if (done) stream.close();
      else stream.enqueue(value);
    },
    cancel: (reason) => reader.cancel(reason),
  });
  return new Response(body, { status: response.status, headers: response.headers });
}
