import type { ReactElement } from 'react';
import {
  ENCODING_NAMES,
  ENCODINGS,
  type Encoding,
  type Reading,
} from '#shared-types/spreadsheets/import-protocol.ts';
import { SelectField } from '../../ui/forms/fields.tsx';
import { ColumnList } from './column-list.tsx';
import type { Upload } from './transfers.ts';

interface ReadingViewProps {
  reading: Reading;
  upload: Upload;
  onChange(upload: Upload): void;
}

/** How the file was read. A change previews it again. */
export function ReadingView({ reading, upload, onChange }: ReadingViewProps): ReactElement {
  const { sheet, encoding, columns } = reading;
  const { kind, file, choices } = upload;
  const guess = encoding?.isGuessed ? encoding.name.toLowerCase() : undefined;
  const shownEncoding = choices.encoding ?? ENCODING_NAMES.find((name) => name === guess);
  return (
    <>
      {sheet && sheet.among.length > 1 && (
        <SelectField
          label="Sheet"
          name="sheet"
          options={sheet.among}
          value={choices.sheet ?? sheet.name}
          error={undefined}
          // What was chosen for one sheet's columns and rows says nothing of another's.
          onChange={(name) => onChange({ kind, file, choices: { sheet: name } })}
        />
      )}
      {shownEncoding && (
        <SelectField<Encoding>
          label="Encoding"
          name="encoding"
          hint={guess && 'This is a guess. If letters with accents look wrong, choose another.'}
          options={ENCODING_NAMES}
          labelOf={(name) => `${ENCODINGS[name]} (${name})`}
          value={shownEncoding}
          error={undefined}
          onChange={(name) => onChange({ ...upload, choices: { ...choices, encoding: name } })}
        />
      )}
      <ColumnList
        kind={kind}
        columns={columns}
        choices={choices.columns ?? {}}
        onChange={(chosen) => onChange({ ...upload, choices: { ...choices, columns: chosen } })}
      />
    </>
  );
}
