import { canonicalJson } from '../common/json.js';
import type { History } from './history.js';
import type { ServedRequest, Walk } from './operations.js';
import { surveyOf } from './survey.js';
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

type KeysIn = (walk: Walk) => string[];

/** Undefined before both callers have walked. A caller that may not list has no walks, and no items. */
export function viewsIn(history: History): Views | undefined {
  const walksOf = (actor: View['actor']): Walk[] =>
    history.walks.filter((walk) => walk.purpose === 'caller' && walk.actor === actor && walk.pages.length > 0);
  const [first, second] = [walksOf('main'), walksOf('other caller')];
  if (!first.some(isFinished)) return undefined;
  const sometimesAbsent = new Set(surveyOf(history)?.turnover.absences.map(({ id }) => id));
  const viewsBy = (keysIn: KeysIn): [View, View] => [
    viewOf('main', first, second, keysIn, sometimesAbsent),
    viewOf('other caller', second, first, keysIn, sometimesAbsent),
  ];

  const byIdentity = viewsBy(({ items }) => items.slice());
  if (byIdentity.some(({ own }) => own.size > 0) || sometimesAbsent.size > 0)
    return { views: byIdentity, keysOf: ({ answer }) => answer.ids };
  const wholeItems = ({ contents = [] }: Walk | ServedRequest): string[] => contents.map(canonicalJson);
  return { views: viewsBy(wholeItems), keysOf: wholeItems };
}

function viewOf(actor: View['actor'], made: Walk[], others: Walk[], keysIn: KeysIn, doubtful: Set<string>): View {
  const walks = made.filter(isFinished);
  const own = new Map<string, number>();
  if (!walks[0] || !showAllThereIs(others)) return { actor, walks, own };
  const ours = walks.map((walk) => new Set(keysIn(walk)));
  const theirs = new Set(others.flatMap(keysIn));
  for (const [index, key] of keysIn(walks[0]).entries())
    if (!doubtful.has(key) && !theirs.has(key) && ours.every((keys) => keys.has(key))) own.set(key, index);
  return { actor, walks, own };
}

/** A caller that was served a page may see anything that lies beyond a sample, a budget or a failure. */
function showAllThereIs(walks: Walk[]): boolean {
  const endings = walks.map(({ ending }) => ending.kind);
  return walks.length === 0 || (endings.includes('end') && !endings.includes('sample'));
}
