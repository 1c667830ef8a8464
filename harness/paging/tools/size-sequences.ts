import { type Arbitrary, array, integer } from 'fast-check';
import type { Walk } from '../../history/walk.js';
import type { ToolTraits } from '../paged-list.js';

/** The sizes to ask for, page after page and then from the start again. Null leaves the size out. */
export type Sizes = (number | null)[];

const LONGEST = 3;

/** `constant` is for page numbers, which mean something only at one size. */
export function sizeSequences(
  { smallest, usual, largest, optional }: NonNullable<ToolTraits['sizes']>,
  constant: boolean,
  { items, ending }: Walk,
): { arbitrary: Arbitrary<Sizes>; examples: Sizes[] } {
  const widest = Math.max(smallest, Math.min(largest, items.length));
  const arbitrary = array(integer({ min: smallest, max: widest }), { minLength: 1, maxLength: constant ? 1 : LONGEST });

  // Mistakes in "is there more?" show where a page ends on the last item, or one before it.
  const reaching = (amount: number): number[] =>
    amount <= largest ? [amount] : [largest, ...reaching(amount - largest)];
  const edges = ending.kind === 'end' ? [reaching(items.length - 1), reaching(items.length)] : [];
  const fixed = [[3], [smallest], [usual], [usual + 1], [2, usual, 3], ...edges]
    .filter((sizes) => !constant || sizes.length === 1)
    .map((sizes) => sizes.map((size) => Math.min(widest, Math.max(smallest, size))));
  return { arbitrary, examples: optional ? [...fixed, [null]] : fixed };
}
