import { Button, makeStyles } from '@fluentui/react-components';
import { LinkRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { keptIn } from '#shared-types/packing/allocation.ts';
import type { LineProgress } from '#shared-types/packing/order-progress.ts';
import type { Suggestion } from '#shared-types/packing/suggest-batches.ts';
import { productName } from '#shared-types/peptides/peptide.ts';
import { readLine, titleOf } from '#shared-types/product-matching/line-text.ts';
import { contentsOfOne } from '#shared-types/product-matching/link-product.ts';
import type { Contents } from '#shared-types/product-matching/product-link.ts';
import { counted } from '#shared-types/values/words.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { IconButton } from '../../ui/actions.tsx';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { Row } from '../../ui/page.tsx';
import { Tag } from '../../ui/tag.tsx';
import { Quiet } from '../../ui/text.tsx';
import { mayShowGreen } from './cautions.ts';
import { CustomEntry } from './custom-entry.tsx';
import { PackedPart } from './packed-part.tsx';
import { ProductDialog } from './product-dialog.tsx';
import { useShelf } from './shelf.ts';
import { SuggestedBatches } from './suggested-batches.tsx';

const useStyles = makeStyles({
  head: { display: 'flex', alignItems: 'center', gap: '4px', minHeight: '40px' },
  facts: { marginTop: '-10px' },
  title: { flexGrow: 1, minWidth: 0, fontSize: '17px', fontWeight: 600 },
  question: { flexGrow: 1 },
});

interface LineItemProps {
  orderId: string;
  progress: LineProgress;
  /** All the products of its line, itself included. */
  onSameLine: LineProgress[];
  suggestion: Suggestion<BatchEntry> | undefined;
  isCustom: boolean;
  onCustom(isCustom: boolean): void;
}

export function LineItem(props: LineItemProps): ReactElement {
  const { orderId, progress, onSameLine, suggestion, isCustom, onCustom } = props;
  const styles = useStyles();
  const { packer, peptides } = useShelf();
  const { line, match, parts, missing, isInBundle, vialsEach, isUncounted } = progress;
  const [isChoosing, setChoosing] = useState(false);
  const [first] = match.peptides;
  const packSize = isUncounted ? undefined : (readLine(line).packSize ?? 1);
  const guess = packSize && match.certainty === 'likely' && match.peptides.length === 1 ? first : undefined;
  const isInDoubt = isUncounted || (missing > 0 && match.certainty !== 'certain');
  const confirm = useSubmit({
    save: () => packer.link(orderId, line, contentsOfOne(guess?.id)),
    failure: 'Failed to confirm the product',
  });
  const known = match.certainty === 'certain' && first && productName(first);
  const facts = [
    isInBundle && `In ${titleOf(line)}`,
    `Qty: ${line.quantity}${vialsEach > 1 ? ` × ${vialsEach} vials` : ''}`,
    line.refunded && `Refunded: ${line.refunded}`,
    line.sku && `SKU: ${line.sku}`,
    known && known !== line.name && !isInBundle && `Product: ${known}`,
  ];

  return (
    <>
      <div className={styles.head}>
        <div className={styles.title}>{isInBundle ? known : titleOf(line)}</div>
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
            {guess
              ? `Is this ${productName(guess)}?`
              : packSize
                ? 'Which product is this?'
                : 'Which product is this, and how many vials?'}
          </span>
          {guess && <Button onClick={() => confirm.submit()}>Yes, remember</Button>}
          <Button onClick={() => setChoosing(true)}>Choose product</Button>
        </Row>
      )}
      {isCustom ? (
        <CustomEntry orderId={orderId} progress={progress} onClose={() => onCustom(false)} />
      ) : (
        suggestion &&
        !isUncounted && (
          <SuggestedBatches
            orderId={orderId}
            progress={progress}
            suggestion={suggestion}
            onCustom={() => onCustom(true)}
          />
        )
      )}
      {isChoosing && (
        <ProductDialog
          title={titleOf(line)}
          sku={line.sku}
          peptides={peptides}
          likely={match.peptides}
          contents={contentsOf(onSameLine)}
          packSize={packSize}
          onSave={(contents) => packer.link(orderId, line, contents)}
          onClose={() => setChoosing(false)}
        />
      )}
    </>
  );
}

/** Undefined while the line is in doubt. */
function contentsOf(products: LineProgress[]): Contents | undefined {
  if (products.some(({ match }) => match.certainty === 'likely' || match.certainty === 'unknown'))
    return undefined;
  return products.flatMap(({ match, vialsEach }) =>
    match.peptides.slice(0, 1).map(({ id }) => ({ peptideId: id, vials: vialsEach })),
  );
}

function CountTag({
  progress: { match, packed, needed, parts, isUncounted },
}: {
  progress: LineProgress;
}): ReactElement {
  const isGreen = mayShowGreen(parts, useShelf().catalogue);
  if (match.certainty === 'untracked' && packed === 0) return <Tag>Needs no batch</Tag>;
  if (isUncounted) return <Tag>{packed > 0 ? `${counted(packed, 'vial')} packed` : 'Count unknown'}</Tag>;
  const surplus = keptIn(parts) - needed;
  if (surplus > 0) return <Tag tone="bad">{`${surplus} too many`}</Tag>;
  if (packed > needed) return <Tag>{`${counted(packed, 'vial')} sent`}</Tag>;
  const tone = packed === needed && isGreen ? 'good' : packed > 0 ? 'caution' : 'neutral';
  return <Tag tone={tone}>{`${packed} of ${counted(needed, 'vial')}`}</Tag>;
}
