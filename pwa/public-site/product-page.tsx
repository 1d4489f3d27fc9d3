import type { ReactElement } from 'react';
import { productName } from '#shared-types/peptides/peptide.ts';
import { LIBRARY_PATH, type LibraryProduct } from '#shared-types/public/library.ts';
import { ProductPicture } from './batch-facts.tsx';
import { Lots } from './library-lot.tsx';
import { PurityOverTime } from './purity-over-time.tsx';

export function ProductPage({
  product,
  pageNumber,
}: {
  product: LibraryProduct;
  pageNumber: number;
}): ReactElement {
  const { lots, url, hasMoreLots } = product;
  const [current, earlier] = [lots.filter((lot) => lot.isCurrent), lots.filter((lot) => !lot.isCurrent)];
  return (
    <>
      <div className="product">
        <ProductPicture url={product.imageUrl} />
        <div>
          <h1>{productName(product)}</h1>
          <p className="quiet">Lab results and certificates, by lot</p>
        </div>
      </div>
      {(current.length > 0 || pageNumber === 1) && (
        <section className="card">
          <h2>Lots in Stock</h2>
          {current.length > 0 ? (
            <Lots lots={current} />
          ) : (
            <p>{hasMoreLots ? 'None on this page.' : 'No verified lot is in stock.'}</p>
          )}
        </section>
      )}
      {earlier.length > 0 && (
        <section className="card">
          <h2>Earlier Lots</h2>
          <Lots lots={earlier} />
        </section>
      )}
      <PurityOverTime lots={lots} />
      <nav className="actions" aria-label="More">
        {pageNumber > 1 && (
          <a className="button" href={pageNumber > 2 ? `${url}?page=${pageNumber - 1}` : url}>
            Previous Lots
          </a>
        )}
        {hasMoreLots && (
          <a className="button" href={`${url}?page=${pageNumber + 1}`}>
            More Lots
          </a>
        )}
        <a className="button" href={LIBRARY_PATH}>
          All Products
        </a>
        <a className="button" href="/verification">
          Verify a Vial
        </a>
      </nav>
    </>
  );
}
