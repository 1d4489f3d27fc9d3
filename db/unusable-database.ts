import { isDiskFull } from './disk.ts';

/** The database cannot be opened. The message tells the operator why, and holds no secret. */
export class UnusableDatabase extends Error {}

const UNKNOWN_AUTHORITY =
  "its certificate comes from an authority that this machine does not know. Save that authority's certificate, which your provider offers, and add sslrootcert=/path/to/ca.pem to the address";

/** By code, because a driver's own message can quote parts of the address, and a mistyped one puts the password there. */
const POSTGRES_CAUSES: Record<string, string> = {
  ERR_INVALID_URL: 'the address is not valid. Percent-encode any @ : / # or ? in the password',
  ENOTFOUND: 'its host name is unknown',
  EAI_AGAIN: 'its host name could not be looked up',
  ECONNREFUSED: 'nothing answers at its host and port',
  ENOENT: 'a file that it names, such as sslrootcert, does not exist',
  SELF_SIGNED_CERT_IN_CHAIN: UNKNOWN_AUTHORITY,
  DEPTH_ZERO_SELF_SIGNED_CERT: UNKNOWN_AUTHORITY,
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: UNKNOWN_AUTHORITY,
  UNABLE_TO_GET_ISSUER_CERT: UNKNOWN_AUTHORITY,
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: UNKNOWN_AUTHORITY,
  ERR_TLS_CERT_ALTNAME_INVALID:
    'its certificate is for another host name. Use that name, or sslmode=no-verify to encrypt without checking it',
  CERT_HAS_EXPIRED: "its certificate has expired. Renew it, or check this machine's clock",
  ETIMEDOUT: 'it does not answer',
  '08P01':
    'its pooler, such as PgBouncer, cannot reach the database, or does not admit that user or database',
  '28000': 'it does not admit that user from this machine, or only with sslmode=require',
  '28P01': 'the user name or password is wrong',
  '3D000': 'that database does not exist. Create it first',
  '42501': 'that user may not create tables. Make it the owner of the database',
  '42P07': "it holds another program's tables. Give Batch Tracker a database of its own",
  '53100': 'its disk is full',
  '53300': 'it has too many connections',
  '55P03': 'another server, or a restore, keeps it locked. Try again',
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

const DISK_FULL = 'the disk is full. Free some space on it, then start again. Nothing that was saved is lost';

const DIRECTORY_CAUSES: Record<string, string> = {
  EACCES: 'this user may not write there',
  EPERM: 'this user may not write there',
  EROFS: 'the disk is read-only',
  EEXIST: 'it is a file, not a directory',
  ENOTDIR: 'it is a file, not a directory',
};

export function directoryFailure(dataDir: string, error: unknown): UnusableDatabase {
  if (error instanceof UnusableDatabase) return error;
  const { code = '', message } = error as { code?: string; message?: string };
  const cause =
    (isDiskFull(error) ? DISK_FULL : DIRECTORY_CAUSES[code]) ??
    `its database does not open (${message ?? 'no reason given'}). Move the "database" folder aside, and restore a backup`;
  return new UnusableDatabase(`DATA_DIR: cannot use ${dataDir}: ${cause}.`);
}

/** For an embedded database that stopped while it was in use. */
export function engineFailure(dataDir: string, cause: unknown): UnusableDatabase {
  if (isDiskFull(cause)) return directoryFailure(dataDir, cause);
  return new UnusableDatabase(
    `DATA_DIR: the database in ${dataDir} stopped (${String(cause)}). Check its disk, then start again.`,
  );
}
