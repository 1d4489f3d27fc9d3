import type { Size } from '../file-kind.ts';
import type { Pixels } from '../pdf/pdf-file.ts';
import type { FileReading } from '../certificate.ts';

/** What a view needs before it draws: that the file is a picture, or the size of each page. */
export type Outline = { kind: 'picture' } | { kind: 'pdf'; pages: Size[]; pageCount: number };

export type Job = { file: Blob } & (
  { task: 'read' } | { task: 'outline' } | { task: 'draw'; page: number; longSide: number }
);

export interface Results {
  read: FileReading;
  outline: Outline;
  draw: Pixels;
}

/** A job ends with a `result` or a `problem`. Before that it may send what it has so far. */
export type Reply<Result> = { result: Result } | { problem: string } | { soFar: Result };
