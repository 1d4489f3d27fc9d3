import { Button } from '@fluentui/react-components';
import { useRef, type ReactElement } from 'react';
import { settleAttentionItem } from '#shared-types/attention/commands.ts';
import type { ItemGroup } from '#shared-types/attention/group-items.ts';
import { inOrderOfArrival } from '#shared-types/attention/held-commands.ts';
import { COMMANDS } from '#shared-types/commands/registry.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { useIsOwner } from '../../data/use-person.ts';
import type { SyncStatus } from '../../data/use-sync-status.ts';
import { LinkButton } from '../../ui/actions.tsx';
import { SubmitOutcome } from '../../ui/forms/submit-outcome.tsx';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { RowLink } from '../../ui/row-link.tsx';
import { Quiet } from '../../ui/text.tsx';
import { AttentionCard } from './attention-card.tsx';
import { EnteredData } from './entered-data.tsx';
import {
  dismissalOf,
  KIND_TITLES,
  maySettle,
  refusedCommandOf,
  remediesFor,
  screenOf,
  type Remedy,
} from './remedies.ts';

const FAILURE = 'Failed to settle this item';

export function SyncedItem({ group }: { group: ItemGroup }): ReactElement {
  const tablet = useTablet();
  const [item] = group;
  const isOwner = useIsOwner();
  const canSettle = maySettle(item, isOwner);
  const [dismissal, refused] = [canSettle && dismissalOf(item), refusedCommandOf(item)];
  const isHeld = item.kind === 'held';
  // Each of these is about another batch. Any other group is one unfit batch's orders, which its page lists.
  const isList = item.kind === 'outside-limit';
  const screen =
    group.length > 1 && !isHeld
      ? { label: isOwner ? 'Open the list' : 'Open the batch', to: `/batches/${item.groupId}` }
      : screenOf(item);
  const chosen = useRef<Remedy>(undefined);
  const settle = (): Promise<unknown> => tablet.run(settleAttentionItem, { id: item.id });
  const mend = useSubmit({
    async save(force) {
      await chosen.current?.apply(tablet, force);
      // An item about a state clears itself when the state ends, and stays while anything is still wrong.
      if (item.facts === null) await settle();
    },
    success: 'Done',
    failure: FAILURE,
  });
  const dismiss = useSubmit({ save: settle, failure: FAILURE });
  // This item appears under the finger that gave the new code, and a double tap must not say that the work is done.
  const isScreenFirst = item.kind === 'relabel';
  const screenLink = screen && !isList && (
    <LinkButton appearance={isScreenFirst ? 'secondary' : 'subtle'} to={screen.to}>
      {screen.label}
    </LinkButton>
  );
  return (
    <AttentionCard
      title={KIND_TITLES[item.kind]}
      at={item.createdAt}
      actions={
        <>
          {isScreenFirst && screenLink}
          {(canSettle ? remediesFor(group) : []).map((remedy) => (
            <Button
              key={remedy.label}
              onClick={() => {
                chosen.current = remedy;
                mend.submit();
              }}
            >
              {remedy.label}
            </Button>
          ))}
          {dismissal && <Button onClick={() => dismiss.submit()}>{dismissal}</Button>}
          {!isScreenFirst && screenLink}
        </>
      }
    >
      {isList && <ItemList group={group} />}
      {isHeld && <HeldCommands group={group} />}
      {!isList && !isHeld && (
        <span>
          {item.message}
          {group.length > 1 &&
            ` There ${group.length > 2 ? 'are' : 'is'} ${counted(group.length - 1, 'more warning')} about this batch.`}
        </span>
      )}
      {!canSettle && <Quiet>An owner settles this.</Quiet>}
      {refused && !isHeld && <EnteredData input={refused.input} />}
      <SubmitOutcome state={mend} />
    </AttentionCard>
  );
}

function ItemList({ group }: { group: ItemGroup }): ReactElement {
  return (
    <>
      <span>These were marked before limits decided the marks. Customers still see them as passed.</span>
      {group.map((item) => (
        <RowLink key={item.id} to={screenOf(item)?.to ?? ''}>
          {item.message}
        </RowLink>
      ))}
    </>
  );
}

function HeldCommands({ group }: { group: ItemGroup }): ReactElement {
  const items = group.toSorted(inOrderOfArrival);
  const inputs = items.map((item) => refusedCommandOf(item)?.input);
  return (
    <>
      {[...groupBy(items, ({ message }) => message)].map(([message, { length }]) => (
        <span key={message}>
          {message}
          {length > 1 && ` There are ${length} such changes.`}
        </span>
      ))}
      <EnteredData input={inputs.length > 1 ? inputs : inputs[0]} />
    </>
  );
}

export function LongWait({
  wait: { envelope, since, reason },
}: {
  wait: SyncStatus['longWaits'][number];
}): ReactElement {
  const tablet = useTablet();
  const mayRead = useIsOwner() || envelope.author?.id === tablet.view.state.value?.meta.person?.id;
  const giveUp = useSubmit({ save: () => tablet.giveUpWaiting(envelope.id), failure: FAILURE });
  return (
    <AttentionCard
      title="A change is still waiting"
      at={since}
      actions={<Button onClick={() => giveUp.submit()}>Stop waiting</Button>}
    >
      <span>
        The server cannot apply “{COMMANDS.get(envelope.name)?.title ?? envelope.name}” yet ({reason}).
        Another tablet may hold what it needs: bring each one online and sign it in.
      </span>
      {mayRead && <EnteredData input={envelope.input} />}
    </AttentionCard>
  );
}

export function RefusedUpload({
  upload: { hash, name, savedAt, problem },
}: {
  upload: SyncStatus['refusedUploads'][number];
}): ReactElement {
  const tablet = useTablet();
  const retry = useSubmit({ save: () => tablet.retryUpload(hash), failure: FAILURE });
  const discard = useSubmit({ save: () => tablet.discardUpload(hash), failure: FAILURE });
  return (
    <AttentionCard
      title="A file was not accepted"
      at={savedAt}
      actions={
        <>
          <Button onClick={() => retry.submit()}>Try again</Button>
          <Button onClick={() => discard.submit()}>Discard</Button>
        </>
      }
    >
      <span>
        {name}: {problem}. Customers cannot see it. Edit its record and choose the file again.
      </span>
    </AttentionCard>
  );
}
