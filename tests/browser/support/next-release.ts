import { cp, readdir, readFile, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { scratchDirectory } from '#tests/support/data-directory.ts';
import { CLI } from '#tests/support/server-process.ts';

/** The built product again, with every script under a new name, as a real release would have. */
export async function nextRelease() {
  const root = await scratchDirectory();
  await cp(dirname(dirname(CLI)), join(root, 'dist'), { recursive: true });
  await symlink(join(CLI, '../../../node_modules'), join(root, 'node_modules'));
  await writeFile(join(root, 'package.json'), '{"type":"module"}');
  const app = join(root, 'dist/app');
  const scripts = (await readdir(join(app, 'assets'))).filter((name) => name.endsWith('.js'));
  for (const file of ['index.html', 'sw.js', ...scripts.map((name) => `assets/${name}`)]) {
    let text = await readFile(join(app, file), 'utf8');
    for (const name of scripts) text = text.replaceAll(name, `next-${name}`);
    await writeFile(join(app, file), text.replace(/(url:"index\.html",revision:")/, '$1next'));
  }
  for (const name of scripts) await rename(join(app, 'assets', name), join(app, 'assets', `next-${name}`));
  return { cli: join(root, 'dist/server/cli.js'), remove: () => rm(root, { recursive: true }) };
}
