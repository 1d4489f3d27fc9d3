import { Button, makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { Modal, ModalContent, ModalFooter, type ModalProps } from '../modal.tsx';
import { FormElement } from './form-element.tsx';
import { SubmitOutcome } from './submit-outcome.tsx';
import type { Form } from './use-form.ts';
import { useSubmit, type Submission } from './use-submit.ts';

const DANGER = { background: tokens.colorStatusDangerBackground3 };

const useStyles = makeStyles({
  form: { display: 'flex', flexDirection: 'column', minHeight: 0 },
  destructive: {
    ...DANGER,
    ':hover': { background: tokens.colorStatusDangerBackground3Hover },
    ':hover:active': DANGER,
  },
});

interface FormDialogProps extends Omit<ModalProps, 'holdsWork'>, Omit<Submission, 'form'> {
  /** A plain confirmation has none. */
  form?: Pick<Form<unknown>, 'values' | 'showError' | 'isDirty'>;
  submitLabel: string;
  pendingLabel: string;
  isDestructive?: boolean;
  isSubmitDisabled?: boolean;
  /** See `SubmitOutcome`. */
  otherWay?: ReactNode;
}

/** Owns submit, pending, errors, warnings, toast and close. It stays open, with all that was typed, unless the save succeeds. */
export function FormDialog(props: FormDialogProps): ReactElement {
  const {
    title,
    size,
    onClose,
    onSaved,
    form,
    submitLabel,
    pendingLabel,
    isDestructive,
    isSubmitDisabled,
    otherWay,
    children,
  } = props;
  const styles = useStyles();
  const state = useSubmit({
    ...props,
    onSaved() {
      onClose();
      onSaved?.();
    },
  });
  return (
    <Modal title={title} size={size} holdsWork={form?.isDirty} onClose={onClose}>
      <FormElement state={state} isDirty={form?.isDirty} className={styles.form}>
        <ModalContent>{children}</ModalContent>
        <ModalFooter notice={<SubmitOutcome state={state} otherWay={otherWay} />}>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            appearance="primary"
            className={isDestructive ? styles.destructive : undefined}
            disabled={isSubmitDisabled}
            disabledFocusable={state.isPending}
          >
            {state.isPending ? pendingLabel : submitLabel}
          </Button>
        </ModalFooter>
      </FormElement>
    </Modal>
  );
}
