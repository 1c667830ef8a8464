import type { Gap } from './gaps.js';
import { lostFrom } from './gaps.js';
import type { History } from './history.js';
import type { Walk } from './operations.js';
import { departureOf, isUnordered } from './sizes.js';
import { isFinished, repeatedOn } from './walk.js';

/** A walk at other sizes, and the first index at which it is not as one at the largest size. */
export interface Departure {
  walk: Walk;
  reference: Walk;
  index: number;
}

/** What a departure does to a caller. In a text, each character has only its place, so nothing is `lost` by name. */
export type Harm =
  | { kind: 'lost'; lacking: Walk; holding: Walk; lost: { id: string; gap: Gap }[] }
  | { kind: 'repeated'; walk: Walk; id: string }
  | { kind: 'other text' }
  | { kind: 'reordered' };

export function harmOf({ list }: History, { walk, reference, index }: Departure): Harm {
  if (list.unit === 'character') return { kind: 'other text' };
  for (const [lacking, holding] of [
    [walk, reference],
    [reference, walk],
  ] as const) {
    const lost = lostFrom(holding, lacking);
    if (lost.length > 0) return { kind: 'lost', lacking, holding, lost };
  }
  const timesIn = ({ items }: Walk, id: string): number => items.slice().filter((each) => each === id).length;
  for (const [own, other] of [
    [walk, reference],
    [reference, walk],
  ] as const) {
    const again = own.pages
      .flatMap((page) => repeatedOn(own, page))
      .find((id) => own.items.slice().lastIndexOf(id) >= index && timesIn(own, id) > timesIn(other, id));
    if (again !== undefined) return { kind: 'repeated', walk: own, id: again };
  }
  return { kind: 'reordered' };
}

/** The same sizes depart at the same place twice, while the walks at the largest size before and after the second agree. */
export function provenDepartures({ walks }: History): (Departure & { later: Walk })[] {
  const references = walks.filter(({ purpose }) => purpose === 'largest size');
  return walks.flatMap((walk, n) => {
    if (walk.purpose !== 'resized') return [];
    const reference = references.findLast(({ ended }) => ended <= walk.began);
    const later = references.find(({ began }) => began >= walk.ended);
    if (!reference || !later || !isFinished(reference) || departureOf(later, reference) !== -1) return [];
    const index = departureOf(walk, reference);
    const isTwin = (other: Walk): boolean =>
      (other.purpose === 'resized' || other.purpose === 'survey') &&
      String(other.sizes) === String(walk.sizes) &&
      departureOf(other, reference) === index &&
      (isUnordered(walk) || other.items.firstDifference(walk.items) === -1);
    const isProven = index !== -1 && index === departureOf(walk, later) && walks.slice(0, n).some(isTwin);
    return isProven ? [{ walk, reference, later, index }] : [];
  });
}
