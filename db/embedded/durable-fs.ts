import fs from 'node:fs';
import type { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { syncPath } from '../sync-path.ts';

interface EmscriptenNodeFs {
  stream_ops: { fsync?: (stream: { nfd?: number; node: unknown }) => number };
  realPath(node: unknown): string;
}

/** PGlite's file system drops every fsync, so a power cut could lose acknowledged writes. This one passes them on. */
export class DurableFs extends NodeFS {
  override async init(...parameters: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...parameters);
    const addFsync = (module: PGlite['Module']): void => {
      const nodeFs = module.NODEFS as unknown as EmscriptenNodeFs;
      nodeFs.stream_ops.fsync = (stream) => {
        if (stream.nfd === undefined) syncPath(nodeFs.realPath(stream.node));
        else fs.fsyncSync(stream.nfd);
        return 0;
      };
    };
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addFsync] } };
  }
}
