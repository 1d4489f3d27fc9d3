import { createContext } from 'react';
import { ADMIN_USER } from '#shared-types/access/person.ts';

/** Who is at the device. A form can hold prices and emails, so only an owner reads the text of another's. */
export const TypistContext = createContext({ name: ADMIN_USER.name, isOwner: true });
