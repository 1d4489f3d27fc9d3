export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: string;
  /** A file, in place of `body`. */
  bytes?: Buffer;
}

export function jsonReply(value: unknown, headers: Reply['headers'] = {}, status = 200): Reply {
  const type = { 'Content-Type': 'application/json; charset=UTF-8' };
  return { status, headers: { ...type, ...headers }, body: JSON.stringify(value) };
}

export function errorReply(status: number, code: string, message: string, headers = {}): Reply {
  return jsonReply({ code, message, data: { status } }, headers, status);
}

export function noRoute(): Reply {
  return errorReply(404, 'rest_no_route', 'No route was found matching the URL and request method.');
}

export function htmlReply(status: number, headers: Reply['headers'] = {}): Reply {
  const body = '<!DOCTYPE html><html><script>var answers = [];</script><p>One moment, please</p></html>';
  return { status, headers: { 'Content-Type': 'text/html; charset=UTF-8', ...headers }, body };
}
