import { newHistory } from '../../harness/history/history.js';
import { WalkBuilder } from '../../harness/history/walk-builder.js';
import { effortFor } from '../../harness/paging/effort.js';
import { judge } from '../../harness/runner/judging.js';

const TRAITS = {
  method: {
    method: 'prompts/list',
    label: 'prompts/list',
    refusal: { name: 'error -32602', level: 'SHOULD' },
    isCacheable: true,
    isCore: true,
    topic: { name: 'prompts', isDeclared: true },
  },
  tool: {
    method: 'tools/call',
    label: 'tool search',
    tool: { name: 'search', nth: 0 },
    refusal: { name: 'isError: true', level: 'own' },
    isCacheable: false,
    isCore: false,
  },
};

/** A page: its identities as the letters of a string or as an array, or an object with `ids` and more. */
export function page(spec, next = undefined) {
  const { ids, ...rest } = typeof spec === 'string' || Array.isArray(spec) ? { ids: spec } : spec;
  return { kind: 'page', ids: [...ids], next, flaws: [], facts: {}, ...rest };
}

/** Failures, as answers. */
export const refusal = (code = -32602, text = '') => ({
  kind: 'refused',
  code,
  isProper: code === -32602,
  message: `answered error ${code}`,
  text,
});
export const failure = (kind, message = `was ${kind}`) => ({ kind, message, text: '' });

/**
 * Writes out a small history by hand. Each call adds operations after the ones before it, on a clock
 * that ticks by itself.
 */
export function story({ kind = 'method', traits = {}, terms = {}, settings = {} } = {}) {
  const list = {
    kind,
    position: 'cursor',
    openings: [],
    orders: [],
    hasEqualItems: false,
    hasServed: true,
    unit: 'item',
    effort: effortFor(kind, {}),
    ...TRAITS[kind],
    ...traits,
  };
  const identify = (item) => (typeof item === 'string' ? undefined : item?.name);
  const history = newHistory(
    { traits: list, identify },
    { revision: '2025-11-25', isRestartable: true, mask: String, settings, ...terms },
  );
  let clock = 0;

  function request(answer, about = {}) {
    const made = {
      actor: 'main',
      purpose: 'walk',
      session: 0,
      overlapped: false,
      bytes: 100,
      began: ++clock,
      ended: ++clock,
      answer,
      ...about,
    };
    history.requests.push(made);
    return made;
  }

  /** `pages` is "abc def" or an array of pages. Unless they say otherwise, their cursors are offsets. */
  function walk(pages, { ending = undefined, limits = {}, each = {}, ...about } = {}) {
    const specs = typeof pages === 'string' ? pages.split(' ') : pages;
    const builder = new WalkBuilder({ maxPages: 1000, maxStall: 5, isSample: false, ...limits });
    const began = ++clock;
    let ended = ending;
    for (const [n, spec] of specs.entries()) {
      const start = builder.items.length;
      const isLast = n === specs.length - 1 && !ending;
      const answer = page(spec, isLast ? undefined : String(start + page(spec).ids.length));
      const size = about.sizes?.[n % about.sizes.length];
      const reached = builder.add(
        request(answer, { cursor: builder.cursor, start, size, actor: about.actor ?? 'main', ...each }),
      );
      ended ??= reached;
    }
    const last = typeof ended === 'function' ? ended(builder.cursor) : ended;
    const made = {
      purpose: 'survey',
      actor: 'main',
      isAlone: true,
      began,
      ended: ++clock,
      pages: builder.pages,
      items: builder.items,
      ending: last,
      ...about,
    };
    history.walks.push(made);
    return made;
  }

  /** So many rounds in which the suspect gets `answer` and two controls are served. */
  function experiment(
    cause,
    answer,
    { rounds = 8, about = {}, original = undefined, background = { sent: 50, failed: 0, grave: 0 } } = {},
  ) {
    const made = { cause, original: original ?? request(answer, about), background, rounds: [], steps: ['Do it.'] };
    for (let n = 0; n < rounds; n++) {
      made.rounds.push({
        suspects: [request(answer, about)],
        controls: [0, 1].map(() => request(page('a', '1'), { purpose: 'control' })),
      });
    }
    history.experiments.push(made);
    return made;
  }

  return {
    history,
    request,
    walk,
    experiment,
    now: () => ++clock,
    /** The same walk, so many times. Gives the last. */
    walks: (times, pages, about = {}) => Array.from({ length: times }, () => walk(pages, about)).at(-1),
    /** A walk whose next page fails with `answer`. With the default `rounds`, that is proven. */
    brokenWalk(pages, answer, { rounds = 8, ...about } = {}) {
      const ending = (cursor) => {
        const made = experiment('request', answer, { rounds, about: { cursor } });
        return { kind: 'broken', request: made.original, experiment: made };
      };
      return walk(pages, { ending, ...about });
    },
    forge: (kindOfForgery, cursor, answer, more = {}) =>
      request(answer, { purpose: 'forgery', cursor, forgery: { kind: kindOfForgery, cursor, ...more } }),
    /** Each step is a list of `[start, answer, isReplay]`. */
    play(steps, { isAlone = true } = {}) {
      const began = ++clock;
      const turnOf =
        (step) =>
        ([start, answer, isReplay = false]) => ({
          request: request(answer, {
            purpose: 'scenario',
            start,
            cursor: start ? String(start) : undefined,
            overlapped: step.length > 1,
          }),
          name: `the page at ${start}`,
          action: `fetch the page at ${start}`,
          isReplay,
        });
      const made = { isAlone, began, steps: steps.map((step) => step.map(turnOf(step))), ended: ++clock };
      history.plays.push(made);
      return made;
    },
    /** `send` makes the requests between two checkups. Each of those is pages, or a function that walks. */
    testHarm(role, before, send, after) {
      const checkup = (spec) => {
        const about = { purpose: 'checkup' };
        return typeof spec === 'function' ? spec(about) : walk(spec, about);
      };
      const made = { role, before: checkup(before), sent: send(), after: checkup(after) };
      history.harmTests.push(made);
      return made;
    },
    /** A forged cursor that always gets `answer`, while the controls are served. */
    provenForgery(kindOfForgery, cursor, answer, { forgery = {}, ...more } = {}) {
      const about = { purpose: 'forgery', cursor, forgery: { kind: kindOfForgery, cursor, ...forgery }, ...more };
      return experiment('request', answer, { about });
    },
    event: (event) => history.events.push({ at: ++clock, ...event }),
    announce: () => history.events.push({ kind: 'notice', at: ++clock, topic: 'prompts' }),
    judge: (check) => judge(check, history),
  };
}

/** A story that `write` has filled. */
export function told(write, options = {}) {
  const made = story(options);
  write(made);
  return made;
}

/** Options for a walk that stops while there is still a cursor. */
export const SAMPLE = { ending: { kind: 'sample' } };
export const BUDGET = { ending: { kind: 'budget', limit: 'the budget' } };

/** Options for a walk whose pages after `lastNew` bring nothing new. */
export const looping = (lastNew) => ({ ending: { kind: 'loop', lastNew } });
export const stalling = (lastNew) => ({ ending: { kind: 'stall', lastNew } });

/** So many pages of `size` items, named i0, i1 and so on. */
export const numbered = (pages, size = 1) =>
  Array.from({ length: pages }, (_, n) => Array.from({ length: size }, (_, k) => `i${n * size + k}`));
