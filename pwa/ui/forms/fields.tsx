import {
  Checkbox,
  Field,
  Input,
  makeStyles,
  Select,
  Textarea,
  tokens,
  typographyStyles,
  type InputProps,
} from '@fluentui/react-components';
import { memo, type ReactElement, type ReactNode, type Ref, type SyntheticEvent } from 'react';
import { PHONE } from '../screen-size.ts';
import { UNFINISHED_DATE } from './read-form.ts';
import type { Binding } from './use-form.ts';

const useStyles = makeStyles({
  row: {
    display: 'grid',
    gridAutoFlow: 'column',
    gridAutoColumns: 'minmax(0, 1fr)',
    alignItems: 'start',
    gap: '16px',
    [PHONE]: { gridAutoFlow: 'row' },
  },
  section: {
    display: 'flex',
    flexDirection: 'column',
    gap: '16px',
    minWidth: 0,
    margin: 0,
    padding: 0,
    border: 'none',
  },
  legend: {
    ...typographyStyles.subtitle2,
    width: '100%',
    margin: '0 0 12px',
    padding: '8px 0 6px',
    borderBottom: `1px solid ${tokens.colorNeutralStroke2}`,
  },
  note: {
    ...typographyStyles.body1,
    marginLeft: '12px',
    color: tokens.colorNeutralForeground3,
    display: 'inline-block',
  },
});

export interface Labelled {
  label: string;
  hint?: string;
  /** Worth knowing before saving, but no fault. */
  warning?: string;
  required?: boolean;
}

/** The label, hint and error around any control. */
export function LabelledField({
  label,
  hint,
  warning,
  required,
  error,
  children,
}: Labelled & { error?: string; children: ReactNode }): ReactElement {
  return (
    <Field
      label={label}
      hint={hint}
      required={required}
      validationMessage={error ?? warning}
      validationState={error ? 'error' : warning ? 'warning' : 'none'}
    >
      {children}
    </Field>
  );
}

type TextFieldProps = Labelled &
  Binding<string> &
  Omit<InputProps, keyof Binding<string>> & { ref?: Ref<HTMLInputElement> };

export const TextField = memo(function TextField({
  label,
  hint,
  warning,
  required,
  error,
  onChange,
  ...input
}: TextFieldProps): ReactElement {
  return (
    <LabelledField {...{ label, hint, warning, required, error }}>
      <Input autoComplete="off" {...input} onChange={(_, data) => onChange(data.value)} />
    </LabelledField>
  );
});

/**
 * Plain text with a number pad, to be read by `asWhole`, `asCents` or `asDecimal`. A browser's own number field calls
 * `50-2` empty, drops the comma of `12,50`, and turns with the mouse wheel.
 */
export const NumberField = memo(function NumberField({
  hasDecimals,
  ...field
}: Omit<TextFieldProps, 'type'> & { hasDecimals?: boolean }): ReactElement {
  return <TextField inputMode={hasDecimals ? 'decimal' : 'numeric'} {...field} />;
});

/** To be read by `asDate`. */
export const DateField = memo(function DateField({
  value,
  onChange,
  ...field
}: Omit<TextFieldProps, 'type'>): ReactElement {
  // A browser calls half a date empty, and sends no change between the two.
  function report({ target }: SyntheticEvent): void {
    const input = target as HTMLInputElement;
    const typed = input.validity.badInput ? UNFINISHED_DATE : input.value;
    if (typed !== value) onChange(typed);
  }
  return (
    <TextField
      {...field}
      type="date"
      // Without it, the year takes six digits.
      max="9999-12-31"
      value={value === UNFINISHED_DATE ? '' : value}
      onChange={(date) => date !== '' && onChange(date)}
      onInput={report}
      onKeyDown={report}
      onKeyUp={report}
      onBlur={report}
    />
  );
});

export const NotesField = memo(function NotesField({
  label,
  hint,
  required,
  error,
  onChange,
  ...input
}: Labelled & Binding<string>): ReactElement {
  return (
    <LabelledField {...{ label, hint, required, error }}>
      <Textarea resize="vertical" {...input} onChange={(_, data) => onChange(data.value)} />
    </LabelledField>
  );
});

interface SelectFieldProps<Value extends string> extends Labelled, Binding<Value> {
  options: readonly Value[];
  labelOf?(option: Value): string;
}

export function SelectField<Value extends string>({
  name,
  value,
  onChange,
  options,
  labelOf,
  ...labelled
}: SelectFieldProps<Value>): ReactElement {
  return (
    <LabelledField {...labelled}>
      <Select name={name} value={value} onChange={(_, data) => onChange(data.value as Value)}>
        {options.map((option) => (
          <option key={option} value={option}>
            {labelOf?.(option) ?? option}
          </option>
        ))}
      </Select>
    </LabelledField>
  );
}

export function CheckboxField({
  label,
  hint,
  name,
  value,
  error,
  onChange,
}: Labelled & Binding<boolean>): ReactElement {
  return (
    <Field hint={hint} validationMessage={error}>
      <Checkbox
        size="large"
        label={label}
        name={name}
        checked={value}
        onChange={(_, data) => onChange(data.checked === true)}
      />
    </Field>
  );
}

/** Fields side by side, and one above another on a phone. */
export function FieldRow({ children }: { children: ReactNode }): ReactElement {
  return <div className={useStyles().row}>{children}</div>;
}

export function FormSection({
  title,
  note,
  children,
}: {
  title: string;
  note?: string;
  children: ReactNode;
}): ReactElement {
  const styles = useStyles();
  return (
    <fieldset className={styles.section}>
      <legend className={styles.legend}>
        {title}
        {note && <span className={styles.note}>{note}</span>}
      </legend>
      {children}
    </fieldset>
  );
}
