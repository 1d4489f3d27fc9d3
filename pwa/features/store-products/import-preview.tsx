import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { BoxRegular } from '@fluentui/react-icons';
import { useMemo, useRef, useState, type ReactElement } from 'react';
import { naturalOrder } from '#shared-types/search/natural-order.ts';
import {
  peptidesToAdd,
  withAnswers,
  type Answer,
  type ImportedProduct,
  type ProductImportReply,
} from '#shared-types/store/product-import.ts';
import { counted, formatCount } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { EmptyState } from '../../ui/empty-state.tsx';
import { FormElement } from '../../ui/forms/form-element.tsx';
import { SubmitOutcome } from '../../ui/forms/submit-outcome.tsx';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { Stack, Surface } from '../../ui/page.tsx';
import { AnswerDialog, type Question } from './answer-dialog.tsx';
import { ProductList } from './product-list.tsx';
import { runImport } from './run-import.ts';

const useStyles = makeStyles({
  bar: {
    position: 'sticky',
    bottom: 0,
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    justifyContent: 'space-between',
    gap: '8px 16px',
    padding: '12px 16px',
    boxShadow: tokens.shadow8,
  },
  outcome: { flexBasis: '100%', ':empty': { display: 'none' } },
});

interface ImportPreviewProps {
  preview: ProductImportReply;
  onImported(reply: ProductImportReply): void;
}

/** What the import would do, with the owner's answers laid over it. Nothing is saved before its one button. */
export function ImportPreview({ preview, onImported }: ImportPreviewProps): ReactElement {
  const styles = useStyles();
  const tablet = useTablet();
  const [answers, setAnswers] = useState<Answer[]>([]);
  const [question, setQuestion] = useState<Question>();
  const [progress, setProgress] = useState('');
  const asRead = useMemo(
    () => preview.products.toSorted((a, b) => naturalOrder(a.title, b.title)),
    [preview],
  );
  const products = useMemo(() => withAnswers(asRead, answers), [asRead, answers]);
  const toAdd = useMemo(() => peptidesToAdd(products), [products]);
  const outcome = useRef<ProductImportReply>(undefined);
  const state = useSubmit({
    async save() {
      setProgress('Bringing the catalogue in');
      outcome.current = await runImport(tablet, { answers }, (next) => {
        setProgress(next);
        return true;
      });
      await tablet.sync.syncCommands();
    },
    onSaved: () => outcome.current && onImported(outcome.current),
    failure: 'Failed to bring the catalogue in',
  });

  /** With no contents, it takes the answer back. */
  function answer(productId: number, contents?: Answer['contents']): void {
    const others = answers.filter((each) => each.productId !== productId);
    const replacesLink = asRead.some((each) => each.productId === productId && each.state === 'known');
    setAnswers(contents === undefined ? others : [...others, { productId, contents, replacesLink }]);
  }

  if (products.length === 0) {
    return (
      <Surface>
        <EmptyState icon={<BoxRegular />} title="The store has no products" />
      </Surface>
    );
  }
  // A product stays in its list when it is answered, so that nothing moves under a finger.
  const readAs = (wanted: ImportedProduct['state']): ImportedProduct[] =>
    products.filter((_, index) => asRead[index]?.state === wanted);
  const countOf = (wanted: ImportedProduct['state']): number =>
    products.filter((product) => product.state === wanted).length;
  const actions = {
    answeredIds: new Set(answers.map(({ productId }) => productId)),
    isLocked: state.isPending,
    onAnswer: answer,
    onAsk: setQuestion,
  };
  const summary = [
    countOf('new') > 0 ? `${counted(countOf('new'), 'product')} to link` : 'Nothing new to link',
    toAdd.length > 0 && `${counted(toAdd.length, 'peptide')} to add`,
    countOf('left') > 0 && `${formatCount(countOf('left'))} left for the bench`,
  ];
  return (
    <>
      <FormElement state={state} isDirty={answers.length > 0}>
        <Stack>
          <ProductList
            title="Not sure"
            hint="Say what each one is, or leave it for the packer who first meets it."
            products={readAs('left')}
            {...actions}
          />
          <ProductList title="Ready to link" products={readAs('new')} {...actions} />
          <ProductList title="Already linked" products={readAs('known')} {...actions} />
          <Surface className={styles.bar}>
            <div className={styles.outcome}>
              <SubmitOutcome state={state} />
            </div>
            <span role="status">
              {state.isPending ? `${progress}...` : summary.filter(Boolean).join(' · ')}
            </span>
            <Button type="submit" appearance="primary" disabledFocusable={state.isPending}>
              {countOf('new') > 0 ? 'Bring them in' : 'Fetch missing pictures'}
            </Button>
          </Surface>
        </Stack>
      </FormElement>
      {question && (
        <AnswerDialog
          question={question}
          toAdd={toAdd}
          onAnswer={(contents) => answer(question.product.productId, contents)}
          onClose={() => setQuestion(undefined)}
        />
      )}
    </>
  );
}
