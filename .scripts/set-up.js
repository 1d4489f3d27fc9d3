// Installs and builds whatever is missing or out of date. Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SOURCES = [
  '.scripts',
  'db',
  'pwa',
  'shared-types',
  'sync-server',
  'vite.config.ts',
  'package.json',
  'package-lock.json',
];
const VITE = 'node_modules/vite/bin/vite.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function fingerprint(paths) {
  const files = paths
    .filter((path) => existsSync(path))
    .flatMap((path) =>
      statSync(path).isDirectory()
        ? readdirSync(path, { recursive: true }).map((name) => join(path, name))
        : path,
    )
    .filter((path) => statSync(path).isFile() && !/\.test\.tsx?$/.test(path));
  const hash = createHash('sha256');
  for (const file of files.sort()) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

function run(command, args, env) {
  const { status } = spawnSync(command, args, {
    stdio: 'inherit',
    shell: command === 'npm' && process.platform === 'win32',
    env: { ...process.env, ...env },
  });
  if (status !== 0) process.exit(status ?? 1);
}

function whenChanged(stamp, paths, work) {
  const current = fingerprint(paths);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === current) return;
  work();
  writeFileSync(stamp, current);
}

// `prepare` runs at the end of an install, which must not start another.
const isInstalled = process.argv.includes('--installed');

whenChanged('node_modules/.set-up', ['package-lock.json'], () => {
  if (isInstalled) return;
  console.log('Installing packages...');
  run('npm', ['ci', '--include=dev', '--ignore-scripts']);
});

whenChanged('dist/.set-up', SOURCES, () => {
  console.log('Building...');
  for (const target of [[], ['--mode', 'public-script'], ['--ssr', 'sync-server/cli.ts']]) {
    run(process.execPath, [VITE, 'build', '--logLevel', 'warn', ...target], { NODE_ENV: 'production' });
  }
});
