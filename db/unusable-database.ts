/** The database cannot be opened. The message tells the operator why, and holds no secret. */
export class UnusableDatabase extends Error {}

/** By code, because a driver's own message can quote parts of the address, and a mistyped one puts the password there. */
const POSTGRES_CAUSES: Record<string, string> = {
  ERR_INVALID_URL: 'the address is not valid. Percent-encode any @ : / # or ? in the password',
  ENOTFOUND: 'its host name is unknown',
  EAI_AGAIN: 'its host name could not be looked up',
  ECONNREFUSED: 'nothing answers at its host and port',
  '28000': 'it does not admit that user',
  '28P01': 'the user name or password is wrong',
  '3D000': 'that database does not exist. Create it first',
  '42501': 'that user may not create tables. Make it the owner of the database',
  '42P07': "it holds another program's tables. Give Batch Tracker a database of its own",
  '53300': 'it has too many connections',
  '57P03': 'it is still starting',
};

export function postgresFailure(error: unknown): UnusableDatabase {
  if (error instanceof UnusableDatabase) return error;
  const { code } = error as { code?: string };
  const cause =
    POSTGRES_CAUSES[code ?? ''] ??
    (code ? `error ${code}` : 'no connection was made. Check the host, port, password and sslmode');
  return new UnusableDatabase(`DATABASE_URL: cannot use PostgreSQL: ${cause}.`);
}

const DIRECTORY_CAUSES: Record<string, string> = {
  EACCES: 'this user may not write there',
  EPERM: 'this user may not write there',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EEXIST: 'it is a file, not a directory',
  ENOTDIR: 'it is a file, not a directory',
};

export function directoryFailure(dataDir: string, error: unknown): UnusableDatabase {
  if (error instanceof UnusableDatabase) return error;
  const { code = '', message } = error as { code?: string; message?: string };
  const cause =
    DIRECTORY_CAUSES[code] ??
    `its database does not open (${message ?? 'no reason given'}). Move the "database" folder aside, and restore a backup`;
  return new UnusableDatabase(`DATA_DIR: cannot use ${dataDir}: ${cause}.`);
}
