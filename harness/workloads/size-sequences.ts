import { type Arbitrary, array, integer } from 'fast-check';
import { groupBy, neighbouringPairs, range, spread } from '../common/collections.js';
import { canonicalJson, valueAt } from '../common/json.js';
import type { Walk } from '../history/operations.js';
import { nearestSize } from '../inference/sizes.js';
import type { Sizes } from '../paging/paged-list.js';
import { fieldsOf } from '../schema/document.js';

/** The sizes to ask for, page after page and then from the start again. Null leaves the size out. */
export type Sequence = (number | null)[];

/** The size of the short walk. Inference has asked for it already, and a shorter page may show a value by chance. */
export const SHORT_PAGE = 3;
const LONGEST = 3;
const TIES_TRIED = 8;

export const allowedOnly = ({ smallest, largest: cap, allowed }: Sizes, sequence: Sequence): Sequence =>
  sequence.map((size) => size && nearestSize({ smallest, cap, allowed: allowed?.filter((each) => each <= cap) }, size));

/** `constant` is for page numbers, which mean something only at one size. */
export function sizeSequences(
  { smallest, usual, largest, optional }: Sizes,
  constant: boolean,
  reference: Walk,
): { arbitrary: Arbitrary<Sequence>; aimed: Sequence[]; examples: Sequence[] } {
  const { items, ending } = reference;
  const widest = Math.max(smallest, Math.min(largest, items.length));
  const arbitrary = array(integer({ min: smallest, max: widest }), { minLength: 1, maxLength: constant ? 1 : LONGEST });

  /** Sizes that put a page boundary after so many items. */
  const reaching = (amount: number): number[] => {
    const pages = Math.ceil(amount / largest);
    const even = range(LONGEST)
      .map((n) => amount / (pages + n))
      .find(Number.isInteger);
    if (constant) return even === undefined ? [] : [even];
    return range(pages).map((n) => Math.floor((amount + n) / pages));
  };
  // Mistakes in "is there more?" show where a page ends on the last item, or one before it.
  const edges = ending.kind === 'end' ? [items.length - 1, items.length] : [];
  const [firstTie, ...ties] = tiesIn(reference.contents ?? []).map(reaching);
  const fitted = (all: (number[] | undefined)[]): Sequence[] =>
    all.flatMap((sizes) =>
      sizes?.length && (!constant || sizes.length === 1)
        ? [sizes.map((size) => Math.min(widest, Math.max(smallest, size)))]
        : [],
    );
  return {
    arbitrary,
    aimed: fitted([firstTie, [2, SHORT_PAGE], ...edges.map(reaching)]),
    examples: [...fitted([[smallest], [usual], [usual + 1], [2, usual, 3], ...ties]), ...(optional ? [[null]] : [])],
  };
}

/**
 * The places between two neighbours that share a value. A cursor that holds that value loses the second
 * of them. Fields by which the result is sorted come first, and then those with the fewest ties.
 */
export function tiesIn(items: unknown[]): number[] {
  const fields = fieldsOf(items[0]).map(({ path }) => {
    const values = items.map((item) => valueAt(item, ...path));
    const pairs = neighbouringPairs(values.map(canonicalJson));
    const ties = pairs.flatMap(([a, b], n) => (a === b ? [n + 1] : []));
    // In a sorted field, equal values all stand together.
    const isSorted = groupBy(values, canonicalJson).size === items.length - ties.length;
    return { ties, rank: (isSorted ? 0 : items.length) + ties.length };
  });
  const telling = fields
    .filter(({ ties }) => ties.length > 0 && ties.length < items.length - 1)
    .sort((a, b) => a.rank - b.rank);
  return [...new Set(telling.flatMap(({ ties }) => spread(ties, TIES_TRIED / 2)))].slice(0, TIES_TRIED);
}
