const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';
const COMMAND_LIMIT_MS = 60_000;
const FIND_LIMIT_MS = 30_000;

export type Session = Awaited<ReturnType<typeof openSession>>;

/** The little of https://www.w3.org/TR/webdriver2/ that the tests use. Elements are named by XPath, and waited for. */
export async function openSession(driverUrl: string) {
  async function post(path: string, body: object = {}) {
    const response = await fetch(driverUrl + path, {
      method: 'POST',
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(COMMAND_LIMIT_MS),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path} ${JSON.stringify(body)}: ${value.error} ${value.message}`);
    return value;
  }
  const { sessionId } = await post('/session', {
    capabilities: { alwaysMatch: { timeouts: { implicit: FIND_LIMIT_MS } } },
  });
  const session = `/session/${sessionId}`;
  const find = async (xpath: string) =>
    `${session}/element/${(await post(`${session}/element`, { using: 'xpath', value: xpath }))[ELEMENT]}`;

  return {
    goto: (url: string) => post(`${session}/url`, { url }),
    back: () => post(`${session}/back`),
    click: async (xpath: string) => post(`${await find(xpath)}/click`),
    /** Into a file field, the text is the file's path. */
    type: async (xpath: string, text: string) => post(`${await find(xpath)}/value`, { text }),
    evaluate: <Args extends unknown[], Result>(
      run: (...args: Args) => Result,
      ...args: Args
    ): Promise<Awaited<Result>> =>
      post(`${session}/execute/sync`, { script: `return (${String(run)})(...arguments)`, args }),
  };
}
