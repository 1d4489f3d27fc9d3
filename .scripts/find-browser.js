// Finds a Chromium for the browser tests. Run as a program, it installs one if there is none.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

function onPath(names) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((directory) => names.map((name) => join(directory, name)))
    .find((path) => existsSync(path));
}

/** Undefined means Playwright's own. */
export function findBrowser() {
  return process.env.CHROMIUM_PATH || onPath(NAMES);
}

/** Chromium without its own windows and menus, which starts in half the time, or else the whole of it. */
export function findHeadlessShell() {
  return process.env.CHROMIUM_PATH || onPath(['chromium-headless-shell']) || findBrowser();
}

if (process.argv[1] === fileURLToPath(import.meta.url) && !findBrowser()) {
  const hasApt = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  const install = hasApt
    ? 'apt-get update && apt-get install -y --no-install-recommends chromium fonts-liberation'
    : 'npx playwright install chromium';
  process.exitCode =
    spawnSync(install, {
      shell: true,
      stdio: 'inherit',
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    }).status ?? 1;
}
