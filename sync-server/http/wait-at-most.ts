/** Shorter than a tablet's timeout. Longer work goes on, and the reply says so. */
export const REPLY_WAIT_MS = 15_000;

export async function waitAtMost(ms: number, work: Promise<void>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise<void>((resolve) => (timer = setTimeout(resolve, ms)));
  await Promise.race([work, timeUp]).finally(() => clearTimeout(timer));
}
