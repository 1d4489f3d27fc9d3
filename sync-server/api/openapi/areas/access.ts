import {
  deviceList,
  passwordChangeReply,
  passwordChangeRequest,
  passwordStatus,
  revokeReply,
  sessionStatus,
} from '#shared-types/access/access.ts';
import { signInReply, signInRequest } from '#shared-types/sync/protocol.ts';
import type { Area } from '../operation.ts';

const TOO_MANY_GUESSES =
  'Too many wrong passwords came from this address or device, or from strangers in all. `Retry-After` gives the seconds to wait';

export const access: Area = {
  name: 'Access',
  description: 'Sessions, devices and the password.',
  operations: {
    'POST /api/session': {
      id: 'signIn',
      summary: 'Sign in',
      description:
        'Sets the session cookie. A caller that gives `device` is listed under that name, and also gets a token.',
      isPublic: true,
      body: { schema: signInRequest },
      reply: signInReply.partial(),
      errors: { 401: 'The password is wrong (`wrong_password`)', 429: TOO_MANY_GUESSES },
    },
    'GET /api/session': {
      id: 'getSessionDevice',
      summary: "Ask which device the caller's cookie was given to",
      isPublic: true,
      reply: sessionStatus,
    },
    'DELETE /api/session': { id: 'signOut', summary: 'Sign out', isPublic: true, status: 204 },
    'GET /api/devices': {
      id: 'listDevices',
      summary: 'List the devices that have signed in',
      reply: deviceList,
    },
    'POST /api/devices/{id}/revoke': { id: 'revokeDevice', summary: 'Revoke a device', reply: revokeReply },
    'GET /api/password': {
      id: 'getPasswordStatus',
      summary: 'Ask whether the password can be changed here',
      reply: passwordStatus,
    },
    'PUT /api/password': {
      id: 'changePassword',
      summary: 'Change the password, and end every other session',
      body: { schema: passwordChangeRequest },
      reply: passwordChangeReply,
      errors: {
        400: 'The current password is wrong (`wrong_password`), or the new one is not valid',
        409: '`ADMIN_PASSWORD` sets the password (`password_is_configured`)',
        429: TOO_MANY_GUESSES,
      },
    },
  },
};
