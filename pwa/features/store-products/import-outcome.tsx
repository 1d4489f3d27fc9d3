import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { ProductImportReply } from '#shared-types/store/product-import.ts';
import { counted, formatCount } from '#shared-types/values/words.ts';
import { LinkButton } from '../../ui/actions.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Panel, Row } from '../../ui/page.tsx';
import { Facts } from '../../ui/text.tsx';

export function ImportOutcome({
  reply,
  onAgain,
}: {
  reply: ProductImportReply;
  onAgain(): void;
}): ReactElement {
  const { products, newPeptides, picturesAdded, pictureProblems } = reply;
  const countOf = (wanted: string): string =>
    formatCount(products.filter(({ state }) => state === wanted).length);
  return (
    <Panel title="The catalogue is in">
      <Facts
        facts={{
          'Products linked': countOf('new'),
          'Peptides added': formatCount(newPeptides.length),
          'Pictures added': formatCount(picturesAdded),
          'Left for the bench': countOf('left'),
        }}
      />
      {pictureProblems.length > 0 && (
        <Notice
          intent="warning"
          title={`${counted(pictureProblems.length, 'picture')} could not be fetched.`}
        >
          The next import tries again.
          {pictureProblems.map(({ peptide, reason }, index) => (
            <div key={index}>
              {peptide}: {reason}.
            </div>
          ))}
        </Notice>
      )}
      <Row>
        <LinkButton appearance="primary" to="/peptides">
          See the peptides
        </LinkButton>
        <Button onClick={onAgain}>Read the store again</Button>
      </Row>
    </Panel>
  );
}
