import type { Issued } from '../paging/cursors/issued.js';

/** A cursor that the server did not issue for this list. */
export interface Forgery {
  /** An `unjudged` cursor has no agreed answer. A `neighbour` is a place beside a real one, where a lost item would show. */
  kind: 'garbage' | 'unjudged' | 'wrong-type' | 'edit' | 'neighbour';
  cursor: unknown;
  /** For an edit: completes "the cursor …". */
  how?: string;
  /** What we know of the place that an edit names. */
  names?: 'unknown' | 'nowhere' | 'past-the-end';
  /** The cursor that was edited. */
  original?: Issued;
  /** It differs from a real cursor only in its position, so whatever it gets belongs to the same list. */
  keepsScope?: boolean;
  /** For a neighbour: the index in the walk of the item before the place that it looks at, or -1. */
  after?: number;
}
