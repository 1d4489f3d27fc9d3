// Runs the server from source beside Vite, which reloads the app as it changes and passes the server its routes.
import { spawn } from 'node:child_process';

const children = [
  ['node_modules/tsx/dist/cli.mjs', 'watch', 'sync-server/cli.ts', 'serve'],
  ['node_modules/vite/bin/vite.js'],
].map((args) => spawn(process.execPath, args, { stdio: ['ignore', 'inherit', 'inherit'] }));
for (const child of children) child.on('exit', () => children.forEach((each) => each.kill()));
