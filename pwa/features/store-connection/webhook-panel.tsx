import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { connectionReply, type ConnectionReply } from '#shared-types/store/store-connection.ts';
import { newToken } from '#shared-types/values/random.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { usePublicUrl } from '../../data/use-settings.ts';
import { Copyable } from '../../ui/copyable.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Panel, Row } from '../../ui/page.tsx';
import { Facts, Quiet } from '../../ui/text.tsx';

type Source = ConnectionReply['webhookSecretSource'];

const SECRET_WORDS: Record<Source, string> = {
  none: 'None yet',
  settings: 'Saved on the server',
  environment: 'Set by WOOCOMMERCE_WEBHOOK_SECRET on the server',
};

export function WebhookPanel({ source, onChange }: { source: Source; onChange(): void }): ReactElement {
  const { link } = useTablet();
  const address = `${usePublicUrl() || location.origin}/api/woocommerce/webhook`;
  // Made here and only ever sent, so that no reply of the server holds it.
  const [newSecret, setNewSecret] = useState<string>();
  return (
    <Panel title="Webhooks">
      <Quiet>
        Optional: they bring changes sooner. In WordPress, open WooCommerce → Settings → Advanced → Webhooks
        and add one each for Order created, Order updated, Order deleted and Order restored, with this address
        and secret.
      </Quiet>
      <Facts facts={{ 'Delivery URL': <Copyable label="Delivery URL" text={address} /> }} />
      <Facts facts={{ Secret: SECRET_WORDS[source] }} />
      {source !== 'environment' && (
        <Row>
          <Button onClick={() => setNewSecret(newToken() + newToken())}>
            {source === 'none' ? 'Make a secret' : 'Replace the secret'}
          </Button>
        </Row>
      )}
      {newSecret && (
        <FormDialog
          title="Webhook secret"
          submitLabel="Save secret"
          pendingLabel="Saving..."
          success="Webhook secret saved"
          failure="Failed to save the webhook secret"
          save={() =>
            link.call('/api/woocommerce/webhook-secret', connectionReply, {
              method: 'PUT',
              json: { webhookSecret: newSecret },
            })
          }
          onSaved={onChange}
          onClose={() => setNewSecret(undefined)}
        >
          Copy this for the Secret field of each webhook, then save it here. It is not shown again.
          <Copyable label="Secret" text={newSecret} />
          {source === 'settings' && (
            <Notice intent="warning">Webhooks that still have the old secret will be refused.</Notice>
          )}
        </FormDialog>
      )}
    </Panel>
  );
}
