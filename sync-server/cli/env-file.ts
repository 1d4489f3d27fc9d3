import { existsSync, readFileSync } from 'node:fs';
import { QUOTING_HINT, SETTING_NAMES, SetupError } from '../config.ts';

/** Adds the file's settings to the environment. It refuses one that Node would cut short without a word. */
export function loadEnvFile(path: string): void {
  if (!existsSync(path)) return;
  const fromFile = SETTING_NAMES.filter((name) => process.env[name] === undefined);
  process.loadEnvFile(path);
  const text = readFileSync(path, 'utf8');
  const problems = fromFile.flatMap((name) => {
    const lines = text.matchAll(new RegExp(`^[ \\t]*(?:export +)?${name}[ \\t]*=(.*)`, 'gm'));
    const problem = whyCut(name, [...lines].at(-1)?.[1] ?? '');
    return problem ? [`${name}: ${problem}`] : [];
  });
  if (problems.length > 0) throw new SetupError(problems.join('\n'));
}

function whyCut(name: string, written: string): string | undefined {
  const afterQuotes = /^\s*(["'`]).*?\1(.*)/.exec(written)?.[2];
  if (afterQuotes !== undefined) {
    return /^(\s+#.*|\s*)$/.test(afterQuotes)
      ? undefined
      : 'its value in .env would be cut short at a quote. Put it in quotes of a kind that it does not hold.';
  }
  // A secret may well hold " #1", so there a comment needs a space on both sides of its #.
  const comment = /PASSWORD|SECRET/.test(name) ? /\s#(\s.*)?$/ : /\s#.*/;
  return written.replace(comment, '').includes('#')
    ? `its value would be cut short at a #. ${QUOTING_HINT}`
    : undefined;
}
