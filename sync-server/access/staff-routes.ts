import {
  newStaffRequest,
  staffChangeRequest,
  staffList,
  staffReply,
  type ListedPerson,
} from '#shared-types/access/access.ts';
import { addStaff, editStaff } from '#shared-types/access/commands.ts';
import { ADMIN_USER } from '#shared-types/access/person.ts';
import type { StaffMember } from '#shared-types/access/staff.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { naturalOrder } from '#shared-types/search/natural-order.ts';
import { recordAt } from '../api/lists.ts';
import { execute } from '../data/execute.ts';
import type { Author } from '../data/history.ts';
import { selectLive } from '../data/rows.ts';
import type { Writer } from '../data/writer.ts';
import { jsonBody } from '../http/request-body.ts';
import { route, type Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import { hashPassword } from './password.ts';
import { personIdOf } from './people.ts';
import { isHeld, readHold, releasePerson } from './staff-hold.ts';

export function staffRoutes(services: Services): Route[] {
  const { db } = services;

  /** An owner who saves a person has seen their role and state, so they need wait for no log. */
  function save(author: Author, work: (writer: Writer) => Promise<string>): Promise<ListedPerson> {
    return execute(services, author, async (writer) => {
      const member = await recordAt(writer.rows, 'staff', await work(writer));
      await releasePerson(writer.trx, member.id);
      return presentPerson(member, false);
    });
  }

  return [
    route('GET /api/staff', {
      access: 'owner',
      id: 'listStaff',
      summary: 'List the staff, by name',
      reply: staffList,
      async handle() {
        const hold = await readHold(db);
        return (await selectLive(db, 'staff'))
          .sort((a, b) => naturalOrder(a.name, b.name))
          .map((member) => presentPerson(member, isHeld(hold, member.id)));
      },
    }),

    route('POST /api/staff', {
      access: 'owner',
      id: 'addStaff',
      summary: 'Add a person',
      description: 'They sign in with their name, in any letter case, and this password.',
      body: jsonBody(newStaffRequest),
      status: 201,
      reply: staffReply,
      errors: { 409: 'Someone has this name already (`duplicate`)' },
      async handle(ctx, { body: { name, role, password } }) {
        const person = { id: personIdOf(name), name, role, password: await hashPassword(password) };
        return save(ctx.state.author, async (writer) => {
          if (person.id === ADMIN_USER.id || (await writer.rows.get('staff', person.id)))
            throw new Refusal('duplicate', `The name ${name} is taken`, 'name');
          await writer.run(addStaff, person);
          return person.id;
        });
      },
    }),

    route('PUT /api/staff/:id', {
      access: 'owner',
      id: 'updateStaff',
      summary: "Change a person's role or password, or disable them",
      description: 'Disabling them, or a new password, ends their sessions at once.',
      body: jsonBody(staffChangeRequest),
      reply: staffReply,
      async handle(ctx, { body: { role, disabled: isDisabled, password: typed } }) {
        const password = typed === undefined ? undefined : await hashPassword(typed);
        return save(ctx.state.author, async (writer) => {
          const { id } = await recordAt(writer.rows, 'staff', ctx.params.id);
          await writer.run(editStaff, { id, role, isDisabled, password });
          return id;
        });
      },
    }),
  ];
}

function presentPerson({ id, name, role, isDisabled, createdAt }: StaffMember, held: boolean): ListedPerson {
  return { id, name, role, disabled: isDisabled, isHeld: held && !isDisabled, createdAt };
}
