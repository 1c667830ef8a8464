import { digits } from '../common/text.js';
import { badHintOn } from '../history/cache-hints.js';
import type { History } from '../history/history.js';
import type { Page, Walk } from '../history/operations.js';
import type { Marks } from '../history/picture.js';
import { idsOn } from '../history/walk.js';
import type { ClientView } from '../report/report.js';
import { MODERN } from '../wire/revisions.js';
import type { ClientProfile } from './profiles.js';

/** What a client ends up with if it gets the pages of this walk. `total` counts lost items too. */
export function simulateClient(
  profile: ClientProfile,
  { list, terms }: Pick<History, 'list' | 'terms'>,
  walk: Walk,
  total: number,
  { changed = [], unprobed = [] }: Marks = {},
): ClientView {
  const view = (outcome: string, reason?: string): ClientView => ({
    client: profile.name,
    outcome,
    complete: false,
    reason,
  });
  const { kind: ending } = walk.ending;
  let [distinct, repeats, pagesRead] = [0, 0, 0];
  const stops = (reason?: string): ClientView => {
    // Where the walk never ends, nobody knows how long the list is.
    const sequel = { loop: ', then a loop', stall: ', then empty pages' }[ending as string];
    if (sequel) return view(`${digits(distinct)}${sequel}`, reason);
    const whole = ending !== 'budget' && ending !== 'broken' && unprobed.length === 0;
    const all = distinct === total && whole;
    const got = all ? `all ${digits(total)}` : `${digits(distinct)} of ${digits(total)}${whole ? '' : ' or more'}`;
    const wrong = changed.filter((page) => page <= pagesRead).length;
    const flaws = [repeats > 0 && `${digits(repeats)} twice`, wrong > 0 && `${digits(wrong)} changed`].filter(Boolean);
    return { ...view([got, ...flaws].join(', '), all ? undefined : reason), complete: all && flaws.length === 0 };
  };

  for (const page of walk.pages) {
    const flaw = page.flaws.find(
      ({ kind }) => kind !== 'misplaced-cursor' && (profile.validates || kind !== 'null-cursor'),
    );
    if (flaw) return profile.validates ? view('throws', flaw.actual) : view('unknown', 'the page is malformed');
    const badHint = profile.needsCacheHints && terms.revision === MODERN && badHintOn(page);
    if (badHint) return view('throws', `page ${page.number} lacks a valid ${badHint.key}`);
    if (profile.stopsOnRepeatedPage && repeatsPrevious(walk, page))
      return stops('it stops silently at a repeated page');
    distinct += page.count - page.repeats;
    repeats += page.repeats;
    pagesRead++;

    if (page.flaws.some(({ kind }) => kind === 'misplaced-cursor')) return stops('it sees no nextCursor');
    if (page.next === undefined) return stops('the rest is never sent');
    if (profile.follows !== 'all' && !profile.follows.includes(list.method)) {
      return stops(profile.follows.length === 0 ? 'paging is left to the caller' : `it pages only ${profile.follows}`);
    }
    if (page.next === '' && profile.endsOnEmptyCursor) return stops('it takes "" for the end');
    if (page.number === profile.cap) return view('throws', `more than ${digits(profile.cap)} pages`);
  }

  if (ending === 'broken') return view('throws', `page ${walk.pages.length + 1} fails`);
  if (ending === 'budget') return view('unknown', 'the walk was cut short');
  return profile.cap ? view('throws', `more than ${digits(profile.cap)} pages`) : view('loops');
}

function repeatsPrevious(walk: Walk, page: Page): boolean {
  const previous = walk.pages[page.number - 2];
  if (!previous || page.next !== page.cursor) return false;
  return JSON.stringify(idsOn(walk, page)) === JSON.stringify(idsOn(walk, previous));
}
