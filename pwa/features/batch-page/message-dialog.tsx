import { Button, Textarea } from '@fluentui/react-components';
import { CheckmarkRegular, CopyRegular } from '@fluentui/react-icons';
import { useRef, useState, type ReactElement } from 'react';
import type { Recall } from '#shared-types/recalls/recall.ts';
import type { Recipient } from '#shared-types/recalls/recipients.ts';
import { counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { useSettings } from '../../data/use-settings.ts';
import { NeedsPublicUrl } from '../../domain-ui/public-url-question.tsx';
import { copyText } from '../../ui/copy-text.ts';
import { LabelledField } from '../../ui/forms/fields.tsx';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { useUnsavedForm } from '../../ui/forms/use-unsaved-form.ts';
import { Modal, ModalContent, ModalFooter } from '../../ui/modal.tsx';
import { Notice } from '../../ui/notice.tsx';
import { draftMessage, emailsOf, markAll, uncontacted } from './contact-customers.ts';

interface MessageDialogProps {
  entry: BatchEntry;
  recall: Recall;
  isPublic: boolean;
  recipients: Recipient[];
  onClose(): void;
}

export function MessageDialog(props: MessageDialogProps): ReactElement {
  // Customers must be told even if nobody here knows the address.
  return (
    <NeedsPublicUrl isOptional onCancel={props.onClose}>
      {() => <Draft {...props} />}
    </NeedsPublicUrl>
  );
}

function Draft({ entry, recall, isPublic, recipients, onClose }: MessageDialogProps): ReactElement {
  const tablet = useTablet();
  const { subject, body } = draftMessage(entry, recall, useSettings());
  const [draft] = useState(`${subject}\n\n${body}`);
  const [message, setMessage] = useState(draft);
  // Fixed when the dialog opens: an order that arrives later was not among the copied addresses.
  const [waiting] = useState(() => uncontacted(recipients));
  const reachable = waiting.filter(({ order }) => order.customerEmail !== '');
  const emails = emailsOf(reachable);
  const mark = useSubmit({
    save: () => markAll(tablet, recall, reachable),
    success: `${counted(reachable.length, 'order')} marked as contacted`,
    failure: 'Failed to mark the customers',
    onSaved: onClose,
  });
  const writing = useRef<HTMLDivElement>(null);
  useUnsavedForm(writing, mark.isTakenCareOf);

  return (
    <Modal title="Message to affected customers" size="large" holdsWork onClose={onClose}>
      <ModalContent>
        {!isPublic && (
          <Notice intent="error" title="Not public yet">
            Sync before you send this. Until then, a customer who checks the batch does not see the recall.
          </Notice>
        )}
        <div ref={writing} data-unsaved={message === draft ? undefined : ''}>
          <LabelledField
            label="Message"
            hint="Nothing is sent from here. Copy it into your email; its first line is the subject."
          >
            <Textarea
              rows={11}
              textarea={{ style: { maxHeight: 'none' } }}
              value={message}
              onChange={(_, { value }) => setMessage(value)}
            />
          </LabelledField>
        </div>
        <LabelledField
          label={`Not yet contacted: ${counted(emails.length, 'address', 'addresses')}`}
          hint="Paste them into Bcc, so that customers do not see each other."
        >
          <Textarea readOnly value={emails.join(', ')} />
        </LabelledField>
        {waiting.length > reachable.length && (
          <Notice intent="warning">
            There is no email for {counted(waiting.length - reachable.length, 'order')}. Reach those customers
            another way.
          </Notice>
        )}
      </ModalContent>
      <ModalFooter>
        <Button icon={<CheckmarkRegular />} disabled={emails.length === 0} onClick={() => mark.submit()}>
          Mark these as contacted
        </Button>
        <CopyButton what="addresses" text={emails.join(', ')} />
        <CopyButton what="message" text={message} isPrimary />
      </ModalFooter>
    </Modal>
  );
}

function CopyButton({
  what,
  text,
  isPrimary,
}: {
  what: string;
  text: string;
  isPrimary?: boolean;
}): ReactElement {
  const copy = useSubmit({
    save: () => copyText(text),
    success: `Copied the ${what} to the clipboard`,
    failure: `Failed to copy. Select the ${what} and copy by hand.`,
  });
  return (
    <Button
      appearance={isPrimary ? 'primary' : 'secondary'}
      icon={<CopyRegular />}
      disabled={text === ''}
      onClick={() => copy.submit()}
    >
      Copy {what}
    </Button>
  );
}
