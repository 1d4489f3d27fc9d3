import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig, type UserConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { classicEntry } from './.scripts/classic-entry.ts';
import { PUBLIC_PAGE, PUBLIC_SCRIPT, SERVER_ONLY } from './shared-types/public/addresses.ts';

const inProject = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const PUBLIC_SCRIPT_SOURCE = inProject('pwa/public-site/browser/main.ts');

/** The oldest that have what the app uses. `pwa/public/before-start.js` tells an older one so. */
const OLDEST_BROWSERS = ['chrome111', 'safari16.4', 'ios16.4', 'firefox121'];

function sha256Of(builtFile: string): string {
  return createHash('sha256')
    .update(readFileSync(inProject(`dist/app/${builtFile}`)))
    .digest('base64');
}

const installableApp = VitePWA({
  injectRegister: false,
  registerType: 'prompt',
  manifest: {
    id: '/',
    name: 'Batch Tracker',
    short_name: 'Batch Tracker',
    description: 'Batches, certificates, stock and packing, with or without a connection',
    start_url: '/',
    display: 'standalone',
    theme_color: '#ffffff',
    background_color: '#f4f5f7',
    icons: [
      { src: '/icons/icon-192.png', sizes: '192x192', type: 'image/png' },
      { src: '/icons/icon-512.png', sizes: '512x512', type: 'image/png' },
      { src: '/icons/maskable-512.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
    ],
  },
  strategies: 'injectManifest',
  srcDir: 'app',
  filename: 'sw.ts',
  injectManifest: {
    rollupFormat: 'iife',
    globPatterns: ['**/*.{html,js,css,svg,png,wasm,ttf,woff2}'],
    maximumFileSizeToCacheInBytes: 5 * 1024 * 1024,
    manifestTransforms: [
      (files) => ({ manifest: files.map((file) => ({ ...file, revision: sha256Of(file.url) })) }),
    ],
  },
  includeManifestIcons: false,
  integration: {
    configureCustomSWViteBuild: (config) => void (config.logLevel = 'warn'),
    // The web manifest would be listed without its hash, and only a browser that is online reads it.
    beforeBuildServiceWorker: ({ injectManifest }) => void (injectManifest.additionalManifestEntries = []),
  },
});

const app: UserConfig = {
  root: inProject('pwa'),
  plugins: [react(), classicEntry(), installableApp],
  resolve: { alias: { [PUBLIC_SCRIPT]: PUBLIC_SCRIPT_SOURCE } },
  worker: { format: 'es' },
  build: {
    outDir: inProject('dist/app'),
    emptyOutDir: true,
    target: OLDEST_BROWSERS,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1500,
  },
  server: {
    proxy: Object.fromEntries(
      [PUBLIC_PAGE, SERVER_ONLY].map(({ source }) => [
        source,
        { target: `http://127.0.0.1:${process.env.PORT ?? 3000}` },
      ]),
    ),
  },
};

/** Built after the app, so that tablets do not store it: it must match the pages that the server renders today. */
const publicScript: UserConfig = {
  build: {
    ...app.build,
    emptyOutDir: false,
    copyPublicDir: false,
    rolldownOptions: { input: PUBLIC_SCRIPT_SOURCE, output: { entryFileNames: PUBLIC_SCRIPT.slice(1) } },
  },
};

/** Our own code in one bundle. Packages stay outside it, but for what draws the public pages: React is bundled so that it is its production build whatever NODE_ENV says. */
const server: UserConfig = {
  plugins: [react()],
  ssr: { noExternal: ['@fluentui/tokens', 'react', 'react-dom'] },
  define: { 'process.env.NODE_ENV': '"production"' },
  build: { outDir: inProject('dist/server'), emptyOutDir: true, target: 'node20', copyPublicDir: false },
};

export default defineConfig(({ isSsrBuild, mode }) =>
  isSsrBuild ? server : mode === 'public-script' ? publicScript : app,
);
