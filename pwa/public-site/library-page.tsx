import type { ReactElement } from 'react';
import { productName } from '#shared-types/peptides/peptide.ts';
import { LIBRARY_PATH, type LibraryProduct } from '#shared-types/public/library.ts';
import { shownCode } from './failure-pages.tsx';
import { Lots } from './library-lot.tsx';

export function LibraryPage({ q, products }: { q: string; products: LibraryProduct[] }): ReactElement {
  return (
    <>
      <div className="intro">
        <h1>Certificates of Analysis</h1>
        <p className="quiet">
          Lab results for each product’s current lots. Have a vial?{' '}
          <a href="/verification">Verify its code</a>.
        </p>
      </div>
      <form role="search" className="field inline" action={LIBRARY_PATH}>
        <input
          type="search"
          name="q"
          aria-label="Product"
          placeholder="Search products"
          defaultValue={shownCode(q)}
        />
        <button className="button primary">Search</button>
      </form>
      {products.map((product) => (
        <Product key={product.url} product={product} />
      ))}
      {products.length === 0 && (
        <p className="card">
          {q === '' ? (
            'No lot has been released yet.'
          ) : (
            <span>
              No product matches your search. <a href={LIBRARY_PATH}>See all products</a>
            </span>
          )}
        </p>
      )}
    </>
  );
}

function Product({ product }: { product: LibraryProduct }): ReactElement {
  const { lots, url } = product;
  // Bad news of a lot that customers may still be using is not left to the product's own page.
  const shown = lots.filter(
    ({ isCurrent, verdict, isPastExpiry }) =>
      isCurrent || (verdict !== 'verified' && verdict !== 'expired' && !isPastExpiry),
  );
  return (
    <section className="card">
      <h2 className="links">
        <a href={url}>{productName(product)}</a>
      </h2>
      {shown.length > 0 && <Lots lots={shown} />}
      <p className="links">
        <a href={url} aria-label={`All lots of ${productName(product)}`}>
          All lots
        </a>
      </p>
    </section>
  );
}
