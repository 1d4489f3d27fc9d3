import { Input, makeStyles } from '@fluentui/react-components';
import { SearchRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';

const useStyles = makeStyles({ field: { flex: '1 1 260px' } });

interface SearchFieldProps {
  label: string;
  placeholder: string;
  value: string;
  onChange(value: string): void;
  onEnter?(): void;
}

export function SearchField({
  label,
  placeholder,
  value,
  onChange,
  onEnter,
}: SearchFieldProps): ReactElement {
  return (
    <Input
      type="search"
      className={useStyles().field}
      aria-label={label}
      placeholder={placeholder}
      contentBefore={<SearchRegular />}
      value={value}
      onChange={(_, data) => onChange(data.value)}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
        event.preventDefault();
        // A scanner ends with Enter. Its next scan then replaces this one, and is not added to it.
        event.currentTarget.select();
        onEnter?.();
      }}
    />
  );
}
