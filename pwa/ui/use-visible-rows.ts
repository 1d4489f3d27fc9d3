import { useWindowVirtualizer } from '@tanstack/react-virtual';
import { useLayoutEffect, useRef, useState, type RefObject } from 'react';

interface VisibleRows<Item, List> {
  /** For the element that holds the rows. */
  listRef: RefObject<List | null>;
  visible: { item: Item; key: string; index: number }[];
  /** The heights of the rows that are not drawn. */
  before: number;
  after: number;
  /** A ref for each drawn row, which also needs a `data-index`. */
  measure(row: Element | null): void;
}

/** The rows of a long list that are in view as the page scrolls. */
export function useVisibleRows<Item, List extends HTMLElement>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
  rowHeight: number,
): VisibleRows<Item, List> {
  const listRef = useRef<List>(null);
  const [scrollMargin, setScrollMargin] = useState(0);
  const isEmpty = items.length === 0;
  useLayoutEffect(() => {
    // Whatever appears above the list also changes the height of the page.
    const observer = new ResizeObserver(() => {
      if (listRef.current) setScrollMargin(Math.round(listRef.current.getBoundingClientRect().top + scrollY));
    });
    observer.observe(document.body);
    return () => observer.disconnect();
  }, [isEmpty]);

  const virtualizer = useWindowVirtualizer({
    count: items.length,
    estimateSize: () => rowHeight,
    overscan: 8,
    scrollMargin,
    useFlushSync: false,
  });
  const rows = virtualizer.getVirtualItems();
  return {
    listRef,
    visible: rows.map(({ index }) => ({
      item: items[index] as Item,
      key: keyOf(items[index] as Item),
      index,
    })),
    before: (rows[0]?.start ?? scrollMargin) - scrollMargin,
    after: virtualizer.getTotalSize() - ((rows.at(-1)?.end ?? scrollMargin) - scrollMargin),
    measure: virtualizer.measureElement,
  };
}
