import { canonicalJson } from '../json.js';
import type { History } from './history.js';
import type { ServedRequest } from './operations.js';
import { surveyOf } from './survey.js';
import type { Walk } from './walk.js';
import { isFinished } from './walk.js';

/** What one of two callers sees. */
export interface View {
  actor: 'main' | 'other caller';
  walks: Walk[];
  /** The items that this caller always got, and the other never, by their keys. Each gives its index in the first walk. */
  own: Map<string, number>;
}

export interface Views {
  views: [View, View];
  /** The keys of a page: its identities, or its whole items where both callers use the same identities. */
  keysOf(request: ServedRequest): string[];
}

/** Undefined before both callers have walked. A caller that may not list has no walks, and no items. */
export function viewsIn(history: History): Views | undefined {
  const walksOf = (actor: View['actor']): Walk[] =>
    history.walks.filter((walk) => walk.purpose === 'caller' && walk.actor === actor && isFinished(walk));
  const [first, second] = [walksOf('main'), walksOf('other caller')];
  if (first.length === 0) return undefined;
  const restless = new Set(surveyOf(history)?.turnover.absences.map(({ id }) => id));

  const by = (keysIn: (walk: Walk) => string[]): [View, View] => {
    const view = (actor: View['actor'], walks: Walk[], others: Walk[]): View => {
      const [ours, theirs] = [walks, others].map((some) => some.map((walk) => new Set(keysIn(walk)))) as [
        Set<string>[],
        Set<string>[],
      ];
      // What lies beyond the other's sample may be its own too.
      const isKnown = others.every(({ ending }) => ending.kind === 'end');
      const isOwn = (key: string): boolean =>
        isKnown && !restless.has(key) && ours.every((keys) => keys.has(key)) && !theirs.some((keys) => keys.has(key));
      return {
        actor,
        walks,
        own: new Map((walks[0] ? keysIn(walks[0]) : []).flatMap((key, n) => (isOwn(key) ? [[key, n]] : []))),
      };
    };
    return [view('main', first, second), view('other caller', second, first)];
  };
  const byIdentity = by(({ items }) => items.slice());
  if (byIdentity.some(({ own }) => own.size > 0) || restless.size > 0)
    return { views: byIdentity, keysOf: ({ answer }) => answer.ids };
  return {
    views: by(({ contents = [] }) => contents.map(canonicalJson)),
    keysOf: ({ contents = [] }) => contents.map(canonicalJson),
  };
}
