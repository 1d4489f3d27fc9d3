import { Button, Field, makeStyles, tokens } from '@fluentui/react-components';
import { ArrowUploadRegular, DocumentPdfRegular, ImageRegular } from '@fluentui/react-icons';
import { useState, type ChangeEvent, type ComponentProps, type ReactElement } from 'react';
import { filePath, type FileRule } from '#shared-types/files/file-rules.ts';
import { pickFile, useLocalFileUrl, useObjectUrl, type PickedFile } from '../data/files.ts';
import { NEW_TAB } from '../ui/actions.tsx';
import type { Labelled } from '../ui/forms/fields.tsx';
import type { Binding } from '../ui/forms/use-form.ts';
import { messageOf } from '../ui/forms/use-submit.ts';
import { useToasts } from '../ui/toasts.tsx';

/** The hash of the file that the record has, a newly chosen file, or none. */
export type FileChoice = string | PickedFile | null;

export function hashOf(choice: FileChoice): string | null {
  return typeof choice === 'string' ? choice : (choice?.hash ?? null);
}

export function newFiles(...choices: FileChoice[]): PickedFile[] {
  return choices.filter((choice) => typeof choice === 'object' && choice !== null);
}

const useStyles = makeStyles({
  box: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    gap: '8px 12px',
    padding: '8px 12px',
    border: `1px dashed ${tokens.colorNeutralStroke1}`,
    borderRadius: tokens.borderRadiusLarge,
  },
  preview: {
    width: '44px',
    height: '44px',
    padding: '6px',
    color: tokens.colorNeutralForeground3,
    objectFit: 'contain',
    flexShrink: 0,
  },
  name: { flex: '1 1 80px', minWidth: 0, overflowWrap: 'anywhere' },
  chooser: {
    position: 'relative',
    display: 'inline-flex',
    alignItems: 'center',
    gap: '6px',
    minHeight: '44px',
    padding: '0 14px',
    border: `1px solid ${tokens.colorNeutralStroke1}`,
    borderRadius: tokens.borderRadiusMedium,
    fontWeight: tokens.fontWeightSemibold,
    ':focus-within': { outline: '2px solid' },
    '& input': { position: 'absolute', inset: 0, width: '100%', opacity: 0, cursor: 'pointer' },
  },
});

export function FileField({
  label,
  hint,
  rule,
  name,
  value,
  error,
  onChange,
}: Labelled & Binding<FileChoice> & { rule: FileRule }): ReactElement {
  const styles = useStyles();
  const toasts = useToasts();
  const [problem, setProblem] = useState<string>();
  const [picked] = newFiles(value);
  const [pickedUrl, storedUrl] = [
    useObjectUrl(picked),
    useLocalFileUrl(typeof value === 'string' ? value : null),
  ];
  const localUrl = pickedUrl ?? storedUrl;
  const isImage = rule.family === 'image';
  const Icon = isImage ? ImageRegular : DocumentPdfRegular;

  async function choose(file: File): Promise<void> {
    try {
      onChange(await pickFile(file, rule));
      setProblem(undefined);
    } catch (failure) {
      const message = messageOf(failure, 'The file could not be read');
      setProblem(message);
      toasts.error(message);
    }
  }

  return (
    <Field label={label} hint={hint} validationMessage={problem ?? error}>
      {(control) => (
        <div className={styles.box}>
          {isImage && localUrl ? (
            <img src={localUrl} alt="" className={styles.preview} style={{ padding: 0 }} />
          ) : (
            <Icon className={styles.preview} />
          )}
          <span className={styles.name}>
            {typeof value === 'string' ? (
              <a href={localUrl ?? filePath(value)} {...NEW_TAB}>
                Current file
              </a>
            ) : (
              (picked?.name ?? 'No file chosen')
            )}
          </span>
          <FileChooser {...control} name={name} rule={rule} onChoose={([file]) => file && void choose(file)}>
            {value ? 'Replace' : 'Choose file'}
          </FileChooser>
          {value && (
            <Button appearance="subtle" onClick={() => onChange(null)}>
              Remove
            </Button>
          )}
        </div>
      )}
    </Field>
  );
}

const PICTURES = 'image/png,image/jpeg,image/webp,image/gif';
const ACCEPTED = { image: PICTURES, application: 'application/pdf', either: `application/pdf,${PICTURES}` };

interface FileChooserProps extends ComponentProps<'input'> {
  rule: FileRule;
  onChoose(files: File[]): void;
}

/** A button that opens the device's files. */
export function FileChooser({ rule, onChoose, children, ...input }: FileChooserProps): ReactElement {
  function choose({ target }: ChangeEvent<HTMLInputElement>): void {
    onChoose([...(target.files ?? [])]);
    // Or the same file could not be chosen again.
    target.value = '';
  }
  return (
    <span className={useStyles().chooser}>
      <ArrowUploadRegular />
      {children}
      <input {...input} type="file" accept={ACCEPTED[rule.family]} onChange={choose} />
    </span>
  );
}
