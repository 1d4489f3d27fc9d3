import { Button } from '@fluentui/react-components';
import {
  createContext,
  useCallback,
  useContext,
  useRef,
  useState,
  type ReactElement,
  type ReactNode,
} from 'react';
import { isLocalUrl } from '#shared-types/batches/verify-url.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { parseOrRefuse, Refusal } from '#shared-types/commands/refusal.ts';
import { PUBLIC_PAGE } from '#shared-types/public/addresses.ts';
import { editSettings } from '#shared-types/settings/commands.ts';
import { settingsFields, type SettingsFields } from '#shared-types/settings/settings.ts';
import { useTablet } from '../data/tablet-context.ts';
import { useIsOwner } from '../data/use-person.ts';
import { usePublicUrl, useSettings } from '../data/use-settings.ts';
import { CheckboxField, TextField } from '../ui/forms/fields.tsx';
import { FormDialog } from '../ui/forms/form-dialog.tsx';
import { readForm, required } from '../ui/forms/read-form.ts';
import { useForm } from '../ui/forms/use-form.ts';
import { Modal, ModalContent, ModalFooter } from '../ui/modal.tsx';

/* A printed address cannot be taken back, so nothing stands in for the public URL: whatever needs it asks for it. */

type Work = (publicUrl: string) => void;

const AskContext = createContext<(work: Work) => void>(() => {
  throw new Error('PublicUrlQuestions is missing');
});

/** Holds the question for actions that outlive their button, such as a menu's. */
export function PublicUrlQuestions({ children }: { children: ReactNode }): ReactElement {
  const [waiting, setWaiting] = useState<{ work: Work }>();
  const ask = useCallback((work: Work) => setWaiting({ work }), []);
  return (
    <AskContext value={ask}>
      {children}
      {waiting && (
        <PublicUrlDialog
          onCancel={() => setWaiting(undefined)}
          onSet={(url) => {
            setWaiting(undefined);
            waiting.work(url);
          }}
        />
      )}
    </AskContext>
  );
}

/** Does the work at once, or once the person has given the public URL. */
export function useWithPublicUrl(): (work: Work) => void {
  const [url, ask] = [usePublicUrl(), useContext(AskContext)];
  return useCallback((work) => (url === '' ? ask(work) : work(url)), [url, ask]);
}

interface NeedsPublicUrlProps {
  onCancel(): void;
  /** For what is still of use with no link. It is then given the empty string. */
  isOptional?: boolean;
  children(publicUrl: string): ReactNode;
}

/** Shows the question in place of a dialog, until there is a public URL. */
export function NeedsPublicUrl({ onCancel, isOptional, children }: NeedsPublicUrlProps): ReactNode {
  const url = usePublicUrl();
  const [isSkipped, setSkipped] = useState(false);
  if (url !== '' || isSkipped) return children(url);
  return <PublicUrlDialog onCancel={onCancel} onSkip={isOptional ? () => setSkipped(true) : undefined} />;
}

interface PublicUrlDialogProps {
  onSet?: Work;
  onSkip?(): void;
  onCancel(): void;
}

function PublicUrlDialog(props: PublicUrlDialogProps): ReactElement {
  if (useIsOwner()) return <PublicUrlForm {...props} />;
  return (
    <Modal title="No public URL yet" size="small" onClose={props.onCancel}>
      <ModalContent>
        Labels, slips and links hold the address at which customers reach the shop. An owner must set it in
        Settings first.
      </ModalContent>
      <ModalFooter>
        <Button onClick={props.onCancel}>OK</Button>
      </ModalFooter>
    </Modal>
  );
}

function PublicUrlForm({ onSet, onSkip, onCancel }: PublicUrlDialogProps): ReactElement {
  const tablet = useTablet();
  const [opened] = useState(useSettings());
  const form = useForm({ publicUrl: isLocalUrl(location.origin) ? '' : location.origin, isTrial: false });
  const parsed = settingsFields.shape.publicUrl.safeParse(form.values.publicUrl).data;
  const isLocal = parsed !== undefined && parsed !== '' && isLocalUrl(parsed);
  const saved = useRef<string>(undefined);

  async function save(force: boolean): Promise<void> {
    const { publicUrl } = readForm(
      form.values,
      {},
      { publicUrl: required((typed: string) => parseOrRefuse(settingsFields.shape.publicUrl, typed)) },
    );
    // On the bench, a scanner would type a vial's address into this field, and press Enter.
    if (PUBLIC_PAGE.test(new URL(publicUrl).pathname))
      throw new Refusal('invalid', 'This is the address of one page. Leave out its path.', 'publicUrl');
    if (isLocal && !form.values.isTrial)
      throw new Refusal('invalid', 'This is a local address, which customers cannot open', 'publicUrl');
    await tablet.run(editSettings, editOf<SettingsFields>(opened, { publicUrl }), { force });
    saved.current = publicUrl;
  }

  return (
    <FormDialog
      title="Set the public URL"
      size="small"
      form={form}
      save={save}
      submitLabel="Save and Continue"
      pendingLabel="Saving..."
      failure="Failed to save the public URL"
      onClose={() => (saved.current === undefined ? onCancel() : onSet?.(saved.current))}
    >
      <span>At which address do customers reach this server? Every QR code and link will hold it.</span>
      <TextField
        label="Public URL"
        type="url"
        required
        placeholder="https://verify.example.com"
        hint="It must never change once it is printed. A short one scans best."
        {...form.bind('publicUrl')}
      />
      {isLocal && (
        <CheckboxField
          label="Use this local address for a trial, not for customers"
          {...form.bind('isTrial')}
        />
      )}
      {onSkip && <Button onClick={onSkip}>Continue Without a Link</Button>}
    </FormDialog>
  );
}
