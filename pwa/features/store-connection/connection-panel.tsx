import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import {
  connectionReply,
  connectionRequest,
  storeAddressOf,
  type ConnectionReply,
  type ConnectionRequest,
} from '#shared-types/store/store-connection.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { FieldRow, TextField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { FormElement } from '../../ui/forms/form-element.tsx';
import { asText, readForm, required } from '../../ui/forms/read-form.ts';
import { SubmitOutcome } from '../../ui/forms/submit-outcome.tsx';
import { useForm } from '../../ui/forms/use-form.ts';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { Notice } from '../../ui/notice.tsx';
import { Panel, Row, Stack } from '../../ui/page.tsx';
import { Quiet } from '../../ui/text.tsx';
import { CONNECTION_PATH, useConnectionTest } from './use-connection-test.ts';

const VERBATIM = { autoCapitalize: 'none', autoCorrect: 'off', spellCheck: false };

const valuesFor = (url: string): ConnectionRequest => ({ url, key: '', secret: '' });

export function ConnectionPanel({
  connection,
  onChange,
}: {
  connection: ConnectionReply;
  onChange(): void;
}): ReactElement {
  const { link } = useTablet();
  const form = useForm(() => valuesFor(connection.url));
  const [isDisconnecting, setDisconnecting] = useState(false);
  const isFixed = connection.source === 'environment';
  const address = storeAddressOf(form.values.url.trim());
  const keepsKey = connection.source !== 'none' && address === connection.url;
  const keyField = {
    ...VERBATIM,
    required: !keepsKey,
    hint: keepsKey ? 'Saved. Leave empty to keep it.' : undefined,
  };

  const saving = useSubmit({
    form,
    async save() {
      const keyPart = keepsKey ? asText : required(asText);
      const readers = { url: required(asText), key: keyPart, secret: keyPart };
      const json = readForm(form.values, connectionRequest.shape, readers);
      const saved = await link.call(CONNECTION_PATH, connectionReply, { method: 'PUT', json });
      form.reset(valuesFor(saved.url));
    },
    success: 'Store connection saved',
    failure: 'Failed to save the store connection',
    onSaved: onChange,
  });
  const testing = useConnectionTest(form.values);

  return (
    <Panel title="WooCommerce connection">
      <Quiet>
        {isFixed
          ? 'Set by WOOCOMMERCE_URL, WOOCOMMERCE_KEY and WOOCOMMERCE_SECRET on the server.'
          : 'In WordPress, open WooCommerce → Settings → Advanced → REST API and add a key: Read to fetch orders, or Read/Write to also tell the store when they are packed. The key stays on the server.'}
      </Quiet>
      <FormElement state={saving} isDirty={form.isDirty}>
        <Stack>
          <TextField
            label="Store address"
            type="url"
            placeholder="https://shop.example.com"
            required={!isFixed}
            readOnly={isFixed}
            {...form.bind('url')}
          />
          {address.startsWith('http:') && (
            <Notice intent="warning">
              Over plain http://, your customers' details travel unencrypted. Use https:// if the store offers
              it.
            </Notice>
          )}
          {connection.source === 'settings' && !keepsKey && (
            <Notice>
              If this is a different store, the old store's orders leave the WooCommerce screen. Those on the
              Orders screen stay there, with their batches.
            </Notice>
          )}
          {!isFixed && (
            <FieldRow>
              <TextField label="Consumer key" placeholder="ck_…" {...keyField} {...form.bind('key')} />
              <TextField
                label="Consumer secret"
                placeholder="cs_…"
                type="password"
                autoComplete="new-password"
                {...keyField}
                {...form.bind('secret')}
              />
            </FieldRow>
          )}
          <SubmitOutcome state={saving} />
          {testing.finding && (
            <div role="alert">
              <Notice intent={testing.finding.intent}>{testing.finding.words}</Notice>
            </div>
          )}
          <Row>
            {!isFixed && (
              <Button type="submit" appearance="primary" disabledFocusable={saving.isPending}>
                Save connection
              </Button>
            )}
            <Button disabledFocusable={testing.isPending} onClick={testing.start}>
              {testing.isPending ? 'Testing...' : 'Test connection'}
            </Button>
            {connection.source === 'settings' && (
              <Button onClick={() => setDisconnecting(true)}>Disconnect</Button>
            )}
          </Row>
        </Stack>
      </FormElement>
      {isDisconnecting && (
        <FormDialog
          title="Disconnect the store"
          size="small"
          isDestructive
          submitLabel="Disconnect store"
          pendingLabel="Disconnecting..."
          success="Store disconnected"
          failure="Failed to disconnect the store"
          save={() => link.call(CONNECTION_PATH, connectionReply, { method: 'DELETE' })}
          onSaved={() => {
            form.reset(valuesFor(''));
            onChange();
          }}
          onClose={() => setDisconnecting(false)}
        >
          The server forgets the key and the webhook secret, and no more orders arrive. The orders already
          here stay, with all that was packed for them.
        </FormDialog>
      )}
    </Panel>
  );
}
