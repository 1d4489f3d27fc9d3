import type { Plugin } from 'vite';

const EXPORTS = /export\s*\{([^}]*)\};?\s*$/;
const SHARED = 'globalThis.batchTrackerCore';

/**
 * Ships the app's entry as a classic script. Chromium compiles a classic script when a service worker stores it, and
 * keeps the result, but compiles a module again at every start. Chunks that load later are still modules: they import
 * from a stub, which hands them the entry's exports as those stood once it had run.
 */
export function classicEntry(): Plugin {
  return {
    name: 'classic-entry',
    apply: 'build',
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        const page = bundle['index.html'];
        const entry = Object.values(bundle).find((file) => file.type === 'chunk' && file.isEntry);
        const exported = entry?.type === 'chunk' && entry.imports.length === 0 && EXPORTS.exec(entry.code);
        if (page?.type !== 'asset' || entry?.type !== 'chunk' || !exported)
          throw new Error('The entry must be one chunk that imports no other and ends with its exports');

        const bindings = (exported[1] as string).split(',').map((each) => each.trim().split(' as '));
        const body = entry.code
          .slice(0, exported.index)
          .replaceAll('import.meta', '({url:document.baseURI})');
        const fileName = entry.fileName.replace(/\.js$/, '.classic.js');
        const locals = bindings.map(([local]) => local).join();
        this.emitFile({
          type: 'asset',
          fileName,
          source: `(()=>{'use strict';${body};${SHARED}=[${locals}]})()`,
        });
        const names = bindings.map(([local, name = local], index) => `_${index} as ${name}`);
        entry.code = `const[${bindings.map((_, index) => `_${index}`).join()}]=${SHARED};export{${names.join()}}`;
        page.source = String(page.source).replace(
          `<script type="module" crossorigin src="/${entry.fileName}">`,
          `<script defer src="/${fileName}">`,
        );
      },
    },
  };
}
