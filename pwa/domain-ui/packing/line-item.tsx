import { Button, makeStyles } from '@fluentui/react-components';
import { LinkRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import type { LineProgress } from '#shared-types/packing/order-progress.ts';
import type { Suggestion } from '#shared-types/packing/suggest-batches.ts';
import { productName } from '#shared-types/peptides/peptide.ts';
import { titleOf } from '#shared-types/product-matching/line-text.ts';
import { counted } from '#shared-types/values/words.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { IconButton } from '../../ui/actions.tsx';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { Row } from '../../ui/page.tsx';
import { Tag } from '../../ui/tag.tsx';
import { Quiet } from '../../ui/text.tsx';
import { CustomEntry } from './custom-entry.tsx';
import { PackedPart } from './packed-part.tsx';
import { ProductDialog } from './product-dialog.tsx';
import { useShelf } from './shelf.ts';
import { SuggestedBatches } from './suggested-batches.tsx';
import { unreleasedAmong } from './unreleased.ts';

const useStyles = makeStyles({
  head: { display: 'flex', alignItems: 'center', gap: '4px', minHeight: '40px' },
  facts: { marginTop: '-10px' },
  title: { flexGrow: 1, minWidth: 0, fontSize: '17px', fontWeight: 600 },
  question: { flexGrow: 1 },
});

interface LineItemProps {
  orderId: string;
  progress: LineProgress;
  suggestion: Suggestion<BatchEntry> | undefined;
  isCustom: boolean;
  onCustom(isCustom: boolean): void;
}

export function LineItem({ orderId, progress, suggestion, isCustom, onCustom }: LineItemProps): ReactElement {
  const styles = useStyles();
  const { packer } = useShelf();
  const { line, match, parts, missing } = progress;
  const [isChoosing, setChoosing] = useState(false);
  const [first] = match.peptides;
  const guess = match.certainty === 'likely' && match.peptides.length === 1 ? first : undefined;
  const isInDoubt = missing > 0 && match.certainty !== 'certain';
  const confirm = useSubmit({
    save: () => packer.link(orderId, line, guess?.id ?? null),
    failure: 'Failed to confirm the product',
  });
  const known = match.certainty === 'certain' && first && productName(first);
  const facts = [
    `Qty: ${line.quantity}`,
    line.refunded && `Refunded: ${line.refunded}`,
    line.sku && `SKU: ${line.sku}`,
    known && known !== line.name && `Product: ${known}`,
  ];

  return (
    <>
      <div className={styles.head}>
        <div className={styles.title}>{titleOf(line)}</div>
        <CountTag progress={progress} />
        {!isInDoubt && (
          <IconButton label="Change product" icon={<LinkRegular />} onClick={() => setChoosing(true)} />
        )}
      </div>
      <div className={styles.facts}>
        <Quiet>{facts.filter(Boolean).join(' · ')}</Quiet>
      </div>
      {parts.map((allocation) => (
        <PackedPart key={allocation.id} orderId={orderId} allocation={allocation} progress={progress} />
      ))}
      {isInDoubt && (
        <Row>
          <span className={styles.question}>
            <Tag tone="caution">Check</Tag>{' '}
            {guess ? `Is this ${productName(guess)}?` : 'Which product is this?'}
          </span>
          {guess && <Button onClick={() => confirm.submit()}>Yes, remember</Button>}
          <Button onClick={() => setChoosing(true)}>Choose product</Button>
        </Row>
      )}
      {isCustom ? (
        <CustomEntry orderId={orderId} progress={progress} onClose={() => onCustom(false)} />
      ) : (
        suggestion && (
          <SuggestedBatches
            orderId={orderId}
            progress={progress}
            suggestion={suggestion}
            onCustom={() => onCustom(true)}
          />
        )
      )}
      {isChoosing && (
        <ProductDialog orderId={orderId} line={line} match={match} onClose={() => setChoosing(false)} />
      )}
    </>
  );
}

function CountTag({ progress: { match, packed, needed, parts } }: { progress: LineProgress }): ReactElement {
  const isReleased = unreleasedAmong(parts, useShelf().catalogue).length === 0;
  if (match.certainty === 'untracked' && packed === 0) return <Tag>Needs no batch</Tag>;
  if (packed > needed) return <Tag tone="bad">{`${packed - needed} too many`}</Tag>;
  const tone = packed === needed && isReleased ? 'good' : packed > 0 ? 'caution' : 'neutral';
  return <Tag tone={tone}>{`${packed} of ${counted(needed, 'vial')}`}</Tag>;
}
