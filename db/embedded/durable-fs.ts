import fs from 'node:fs';
import type { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { isDiskFull } from '../disk.ts';
import { syncPath } from '../sync-path.ts';

type Write = (stream: unknown, buffer: unknown, offset: number, length: number, position: number) => number;

interface EmscriptenNodeFs {
  stream_ops: { write: Write; fsync?: (stream: { nfd?: number; node: unknown }) => number };
  realPath(node: unknown): string;
  /** Hands a failure to the engine as an error number. */
  tryFSOperation<Result>(operation: () => Result): Result;
  convertNodeCode: (error: { code: string }) => number;
}

/** PGlite's file system drops every fsync, so a power cut could lose acknowledged writes. This one passes them on. */
export class DurableFs extends NodeFS {
  /** The write that last found the disk full. The engine does not say so when it stops for that. */
  diskFull: unknown;

  override async init(...parameters: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...parameters);
    const addFsync = (module: PGlite['Module']): void => {
      const nodeFs = module.NODEFS as unknown as EmscriptenNodeFs;
      nodeFs.stream_ops.fsync = (stream) =>
        nodeFs.tryFSOperation(() => {
          if (stream.nfd === undefined) syncPath(nodeFs.realPath(stream.node));
          else fs.fsyncSync(stream.nfd);
          return 0;
        });
      nodeFs.stream_ops.write = inFull(nodeFs.stream_ops.write);
      const { convertNodeCode } = nodeFs;
      nodeFs.convertNodeCode = (error) => {
        if (!isDiskFull(error)) return convertNodeCode(error);
        this.diskFull = error;
        return convertNodeCode({ code: 'ENOSPC' });
      };
    };
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addFsync] } };
  }
}

/** A disk that fills in mid-write gives a short write and no error. Writing the rest raises the error. */
function inFull(write: Write): Write {
  return (stream, buffer, offset, length, position) => {
    let done = 0;
    while (done < length) {
      const written = write(stream, buffer, offset + done, length - done, position + done);
      if (written === 0) break;
      done += written;
    }
    return done;
  };
}
