import { range, sum } from '../../../harness/common/collections.js';
import { scriptOf } from '../../../harness/hosting/workloads/scripts.js';
import { page, refusal } from '../../support/story.js';

/** A script with pages of these sizes, all of one hurdle. Its cursors are "after1" and so on. */
export const sized = (sizes, hurdle = 'shape', more = {}) =>
  scriptOf(
    `of ${sizes.join('+')}`,
    sizes.map((size) => ({ size, hurdle })),
    more,
  );

/** A script with a page of two items before each of these cursors, and one after the last. */
export const carrying = (cursors, hurdle = 'cursor') =>
  scriptOf('with odd cursors', [
    ...cursors.map((cursor) => ({ size: 2, cursor, hurdle })),
    { size: 2, hurdle: 'shape' },
  ]);

export const PLAIN = sized([2, 2, 2]);
export const ONE_PAGE = sized([6]);
export const STALE = sized([2, 2, 2, 2], 'shape', { failure: { page: 3, kind: 'stale' } });
export const BROKEN = sized([2, 2, 2, 2], 'shape', { failure: { page: 3, kind: 'broken' } });

/** The pages from 1 to `last`. */
export const upTo = (last) => range(last).map((n) => n + 1);

function ask(s, { pages, sequel }, asked) {
  if (typeof asked === 'string') return s.request(refusal(), { actor: 'client', cursor: asked });
  const number = Math.abs(asked);
  const place = sequel === 'loop' && number > 1 ? 2 + ((number - 2) % (pages.length - 1)) : number;
  const about = { actor: 'client', page: number, cursor: pages[place - 2]?.cursor };
  if (asked < 0) return s.request(refusal(), about);
  const { size = 0, cursor } = pages[place - 1] ?? {};
  const start = sum(pages.slice(0, place - 1), (each) => each.size);
  const ids = range(size).map((n) => `i${start + n}`);
  return s.request(page(ids, cursor ?? (sequel && 'more')), about);
}

/**
 * One patient start of a program. Of what it `asks`, a number is a page that it is served, a negative number a page
 * that fails, and a string a cursor that we never issued. The items are named i0, i1 and so on.
 */
export const scene =
  (script, asks = upTo(script.pages.length), { named = undefined, ...more } = {}) =>
  (s) => {
    const requests = asks.map((asked) => ask(s, script, asked));
    const made = { script, requests, isPatient: true, named: named && new Set(named), ...more };
    s.history.scenes.push(made);
    return made;
  };

export const HASTY = { isPatient: false };
export const CUT_SHORT = { isCutShort: true };
export const BY_HAND = { terms: { hasOneScene: true } };

/** A hasty try and a patient one, which is proof. */
export const twice = (script, asks, more = {}) => [
  scene(script, asks, { ...more, ...HASTY }),
  scene(script, asks, more),
];
export const FOLLOWS = scene(PLAIN);
export const STOPS = twice(PLAIN, [1]);

/** A gateway that asks for these pages, and gives us `pages`. With an `error`, its next page fails. */
export const relay =
  (script, asks, pages, { error = undefined, upstreams = undefined, trouble = undefined, ...more } = {}) =>
  (s) => {
    const made = scene(script, asks, more)(s);
    const held = range(sum(script.pages, ({ size }) => size)).map((n) => `i${n}`);
    const specs = (pages ?? []).map((numbers) => [...numbers].map((n) => `i${n}`));
    const walk = pages && (error ? s.brokenWalk(specs, error, { rounds: 0 }) : s.walk(specs));
    return Object.assign(made, { relayed: { walk, trouble, upstreams: upstreams ?? [held], delivered: specs.flat() } });
  };
