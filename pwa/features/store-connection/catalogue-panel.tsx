import type { ReactElement } from 'react';
import { LinkButton } from '../../ui/actions.tsx';
import { Panel, Row } from '../../ui/page.tsx';
import { Quiet } from '../../ui/text.tsx';

export function CataloguePanel(): ReactElement {
  return (
    <Panel title="Store products">
      <Row>
        <LinkButton to="/peptides/from-store">Bring the catalogue in</LinkButton>
        <Quiet>You see what it would add before anything is saved.</Quiet>
      </Row>
    </Panel>
  );
}
