import type { History } from '../history/history.js';
import type { Walk } from '../history/walk.js';
import type { Answer, PageAnswer } from '../paging/paged-list.js';
import type { Exchange } from '../report.js';
import type { Subject } from '../runner/subject.js';
import { count, quote } from '../text.js';
import { isReplay, type Move, type Scenario } from './scenario.js';

export interface Violation {
  /** `moved`: a page, but the wrong one. `refused`: an error. `silent`: a crash, or no answer. */
  kind: 'moved' | 'refused' | 'silent';
  /** The request that went wrong, such as "page 2 of walk A". */
  request: string;
  expected: string;
  actual: string;
  steps: string[];
  exchanges: Exchange[];
}

interface Walker {
  cursor: unknown;
  position: number;
  page: number;
}

type Mismatch = Pick<Violation, 'kind' | 'expected' | 'actual'>;

/** Plays a scenario against the model. Replayed cursors are those of `reference`. */
export async function play(
  list: Subject,
  model: History,
  reference: Walk,
  scenario: Scenario,
): Promise<Violation | undefined> {
  const walkers = new Map<number, Walker>();
  const steps = scenario.flat().some(isReplay) ? ['Walk the list, and keep the cursor of each page.'] : [];
  const exchanges: Exchange[] = [];

  function prepare(move: Move) {
    if (isReplay(move)) {
      const page = reference.pages[move.replay - 1];
      if (!page) return [];
      const judge = (answer: PageAnswer) => compare(reference, page.start, answer);
      const request = `the cursor of page ${page.number}`;
      return [{ request, action: `send ${request} again`, cursor: page.cursor, judge }];
    }
    const walker = walkers.get(move.walk) ?? { cursor: undefined, position: 0, page: 0 };
    walkers.set(move.walk, walker);
    if (walker.page > 0 && walker.cursor === undefined) return [];
    const name = `walk ${'ABC'[[...walkers.keys()].indexOf(move.walk)]}`;
    const request = `page ${++walker.page} of ${name}`;
    const judge = (answer: PageAnswer) => {
      const mismatch = (model.state === 'reordered' ? compareMembers : compare)(model.walk, walker.position, answer);
      walker.position += answer.ids.length;
      walker.cursor =
        answer.nextIs === 'assumed' && walker.position >= model.walk.items.length ? undefined : answer.next;
      return mismatch;
    };
    return [{ request, action: walker.page === 1 ? `open ${name}` : `fetch ${request}`, cursor: walker.cursor, judge }];
  }

  for (const step of scenario) {
    const moves = step.flatMap(prepare);
    if (moves.length === 0) continue;
    const actions = moves.map(({ action }) => action).join(', and ');
    steps.push(moves.length > 1 ? `At the same time, ${actions}.` : `${actions[0]?.toUpperCase()}${actions.slice(1)}.`);
    const answers = await Promise.all(moves.map(({ cursor }) => list.fetch(cursor)));
    exchanges.push(...answers.map(({ exchange }) => exchange));

    for (const [n, { request, judge }] of moves.entries()) {
      const answer = answers[n] as Answer;
      // A gateway's refusal says nothing about the cursor, and the scenario cannot go on.
      if (answer.kind === 'blocked') return undefined;
      const mismatch: Mismatch | undefined =
        answer.kind === 'page'
          ? judge(answer)
          : {
              kind: answer.kind === 'refused' ? 'refused' : 'silent',
              expected: 'the page',
              actual: `the server ${answer.message}`,
            };
      if (mismatch) return { ...mismatch, request, steps, exchanges };
    }
  }
  return undefined;
}

/** Pages may differ in size, and in the order within them. They must cover the walk's items from `position` on. */
export function compare(walk: Walk, position: number, answer: PageAnswer): Mismatch | undefined {
  const expected = walk.items.slice(position, position + Math.max(1, answer.ids.length));
  const known = walk.ending.kind === 'end' ? answer.ids : answer.ids.slice(0, expected.length);
  const wanted = new Set(expected);
  const wrong = known.findIndex((id) => !wanted.has(id));
  if (wrong !== -1) {
    const place = answer.ids[0] === expected[0] ? wrong : 0;
    const describe = (id: string | undefined): string =>
      id === undefined
        ? 'no more items'
        : place === 0
          ? `a page that starts at ${quote(id)}`
          : `${quote(id)} as item ${place + 1}`;
    return { kind: 'moved', expected: describe(expected[place]), actual: describe(answer.ids[place]) };
  }
  return endsEarly(walk, position, answer);
}

/** Where every walk has an order of its own, only membership and length can be held against a page. */
function compareMembers(walk: Walk, position: number, answer: PageAnswer): Mismatch | undefined {
  const stranger = answer.ids.find((id) => !walk.items.has(id));
  if (stranger !== undefined) return { kind: 'moved', expected: 'only items of the list', actual: quote(stranger) };
  return endsEarly(walk, position, answer);
}

function endsEarly(walk: Walk, position: number, answer: PageAnswer): Mismatch | undefined {
  const reached = position + answer.ids.length;
  if (answer.next !== undefined || reached >= walk.items.length) return undefined;
  const actual = `the end of the list, ${count(walk.items.length - reached, 'item')} early`;
  return { kind: 'moved', expected: `the list to go on with ${quote(walk.items.at(reached))}`, actual };
}
