import { Button, makeStyles, MenuItem, tokens } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import type { Answer, ImportedProduct, Part } from '#shared-types/store/product-import.ts';
import { formatCount } from '#shared-types/values/words.ts';
import { MoreMenu } from '../../ui/actions.tsx';
import { Panel, Row } from '../../ui/page.tsx';
import { PHONE } from '../../ui/screen-size.ts';
import { Tag } from '../../ui/tag.tsx';
import { Quiet } from '../../ui/text.tsx';
import { useVisibleRows } from '../../ui/use-visible-rows.ts';
import type { Question } from './answer-dialog.tsx';
import { contentsWords, kindOf } from './contents-words.ts';

const ROW_HEIGHT = 61;

const useStyles = makeStyles({
  list: { margin: 0, listStyle: 'none', paddingLeft: 0 },
  item: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr) minmax(0, 1fr) 44px',
    alignItems: 'center',
    gap: '6px 16px',
    boxSizing: 'border-box',
    minHeight: `${ROW_HEIGHT}px`,
    padding: '8px 0',
    borderTop: `1px solid ${tokens.colorNeutralStroke2}`,
    overflowWrap: 'anywhere',
    [PHONE]: { gridTemplateColumns: 'minmax(0, 1fr) 44px', columnGap: '4px' },
  },
  title: { fontWeight: tokens.fontWeightSemibold },
  holds: { [PHONE]: { gridRow: 2, gridColumn: '1 / -1' } },
});

interface Actions {
  answeredIds: ReadonlySet<number>;
  /** The import is running, and has its answers. */
  isLocked: boolean;
  onAnswer(productId: number, contents?: Answer['contents']): void;
  onAsk(question: Question): void;
}

interface ProductListProps extends Actions {
  title: string;
  hint?: string;
  products: ImportedProduct[];
}

export function ProductList({ title, hint, products, ...actions }: ProductListProps): ReactNode {
  const styles = useStyles();
  const { listRef, visible, before, after, measure } = useVisibleRows<ImportedProduct, HTMLUListElement>(
    products,
    ({ productId }) => String(productId),
    ROW_HEIGHT,
  );
  if (products.length === 0) return null;
  return (
    <Panel title={title} actions={<Tag>{formatCount(products.length)}</Tag>}>
      {hint && <Quiet>{hint}</Quiet>}
      <ul ref={listRef} className={styles.list} style={{ paddingTop: before, paddingBottom: after }}>
        {visible.map(({ item, key, index }) => (
          <li key={key} ref={measure} data-index={index} className={styles.item} inert={actions.isLocked}>
            <div>
              <div className={styles.title}>{item.title}</div>
              {item.reason && <Quiet>{item.reason}</Quiet>}
            </div>
            <Row className={styles.holds}>
              {item.contents ? <Holds parts={item.contents} /> : <Suggestions product={item} {...actions} />}
            </Row>
            <ProductMenu product={item} {...actions} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function Holds({ parts }: { parts: Part[] }): ReactElement {
  const kind = kindOf(parts);
  return (
    <>
      <span>{contentsWords(parts)}</span>
      {kind && <Tag>{kind}</Tag>}
      {parts.some(({ peptideId }) => peptideId === undefined) && <Tag tone="info">New peptide</Tag>}
    </>
  );
}

function Suggestions({ product, onAnswer, onAsk }: Actions & { product: ImportedProduct }): ReactElement {
  const isCounted = (part: Part): part is Part & { vials: number } => part.vials !== null;
  const counted = product.suggestions.filter((parts) => parts.every(isCounted));
  function leadOf(parts: Part[], index: number): string {
    const isBlendOrBundle = counted.some(({ length }) => length !== parts.length);
    if (isBlendOrBundle) return parts.length > 1 ? 'Separate: ' : 'Blend: ';
    return index > 0 && parts.length === 1 ? 'New: ' : '';
  }
  return (
    <>
      {counted.map((parts, index) => (
        <Button key={index} onClick={() => onAnswer(product.productId, parts.filter(isCounted))}>
          {leadOf(parts, index) + contentsWords(parts)}
        </Button>
      ))}
      {counted.length === 0 && <Button onClick={() => onAsk({ product, kind: 'choose' })}>Choose...</Button>}
      {product.suggestions.length === 0 && (
        <Button onClick={() => onAsk({ product, kind: 'add' })}>New peptide...</Button>
      )}
    </>
  );
}

function ProductMenu({
  product,
  answeredIds,
  onAnswer,
  onAsk,
}: Actions & { product: ImportedProduct }): ReactElement {
  const { productId } = product;
  return (
    <MoreMenu label={`Change ${product.title}`}>
      <MenuItem onClick={() => onAsk({ product, kind: 'choose' })}>Choose a peptide, kit or bundle</MenuItem>
      <MenuItem onClick={() => onAsk({ product, kind: 'add' })}>Add as a new peptide</MenuItem>
      <MenuItem onClick={() => onAnswer(productId, [])}>Not a peptide</MenuItem>
      {answeredIds.has(productId) ? (
        <MenuItem onClick={() => onAnswer(productId)}>Undo my answer</MenuItem>
      ) : (
        product.state === 'new' && <MenuItem onClick={() => onAnswer(productId, null)}>Leave it out</MenuItem>
      )}
    </MoreMenu>
  );
}
