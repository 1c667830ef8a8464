/**
 * What a position did to the page. It `follows` the first page, or `nearly` does, since a faulty tool may skip or
 * repeat an item there. A `shifted` page is a run of the list from further off, and any other is `unrelated`.
 */
export type Effect = 'follows' | 'nearly' | 'shifted' | 'unrelated' | 'same' | 'empty' | 'refused' | 'untested';

export interface KnownItems {
  /** The first page at the size that is tried, and the longest first page that we have. */
  shown: string[];
  all: string[];
  /** Only the set of a page's items is known, and not their order. */
  isUnordered?: boolean;
}

/** `ids` is the page that should start at the index `due`. Undefined if it was refused. */
export function effectOf({ shown, all, isUnordered }: KnownItems, ids: string[] | undefined, due: number): Effect {
  if (!ids) return 'refused';
  if (ids.length === 0) return 'empty';
  if (ids.join() === shown.join()) return 'same';
  const fresh = ids.filter((id) => !shown.includes(id)).length;
  if (due >= all.length || isUnordered) {
    const repeats = ids.length - fresh - Math.max(0, shown.length - due);
    if (repeats === 0) return 'follows';
    return repeats === 1 && fresh > 0 ? 'nearly' : 'unrelated';
  }
  const standsAt = (index: number): boolean =>
    index > 0 && index < all.length && ids.every((id, n) => id === (all[index + n] ?? id));
  if (standsAt(due)) return 'follows';
  // A search for an item's id finds that item, and brings nothing new.
  if (standsAt(due + 1) || (standsAt(due - 1) && (fresh > 0 || due < shown.length))) return 'nearly';
  return fresh > 0 && standsAt(all.indexOf(ids[0] as string)) && ids.length > 1 ? 'shifted' : 'unrelated';
}
