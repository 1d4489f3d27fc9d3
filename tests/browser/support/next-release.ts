import { createHash } from 'node:crypto';
import { cp, readdir, readFile, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { scratchDirectory } from '#tests/support/data-directory.ts';
import { CLI } from '#tests/support/server-process.ts';

const hashOf = (text: string) => createHash('sha256').update(text).digest('base64');

/** The built product again, with every script, font and decoder under a new name, as a real release could have. */
export async function nextRelease() {
  const root = await scratchDirectory();
  await cp(dirname(dirname(CLI)), join(root, 'dist'), { recursive: true });
  await symlink(join(CLI, '../../../node_modules'), join(root, 'node_modules'));
  await writeFile(join(root, 'package.json'), '{"type":"module"}');
  const app = join(root, 'dist/app');
  const assets = await readdir(join(app, 'assets'));
  const renamed = (text: string) => assets.reduce((all, name) => all.replaceAll(name, `next-${name}`), text);

  let worker = renamed(await readFile(join(app, 'sw.js'), 'utf8'));
  const scripts = assets.filter((name) => name.endsWith('.js')).map((name) => `assets/${name}`);
  for (const file of ['index.html', ...scripts]) {
    const text = await readFile(join(app, file), 'utf8');
    await writeFile(join(app, file), renamed(text));
    worker = worker.replace(hashOf(text), hashOf(renamed(text)));
  }
  await writeFile(join(app, 'sw.js'), worker);
  for (const name of assets) await rename(join(app, 'assets', name), join(app, 'assets', `next-${name}`));
  return { cli: join(root, 'dist/server/cli.js'), remove: () => rm(root, { recursive: true }) };
}
