import { groupBy, smallest, sum } from '../../harness/common/collections.js';
import { count, quote } from '../../harness/common/text.js';
import type { History } from '../../harness/history/history.js';
import { type Ending, isServed, type Walk } from '../../harness/history/operations.js';
import { type Marks, pictureOf } from '../../harness/history/picture.js';
import type { Hurdle, Scene } from '../../harness/history/scene.js';
import { deepestPage, type Halt, haltIn, partsPassedIn, provenHalts } from '../../harness/history/scenes.js';
import { WalkBuilder } from '../../harness/history/walk-builder.js';
import type { WalkPicture } from '../../harness/report/report.js';
import { CannotJudge, type Evidence, skip } from '../../harness/runner/check.js';
import { show } from '../exhibits.js';

/** It does not call listTools(), which in the TypeScript 2 client walks the list by itself, up to its own cap. */
export const CORRECT_LOOP = `const tools = [];
let cursor;
for (let pages = 0; pages < 1000; pages++) {
  const page = await request('tools/list', { cursor });
  tools.push(...page.tools);
  cursor = page.nextCursor ?? undefined;
  if (cursor === undefined) return tools; // "" is a cursor too.
}
throw new Error('The list does not end');`;

/** One cause, one finding: nothing more can be learned of a client that does not get through the plain list. */
export function needFollower(history: History): void {
  const [first] = history.scenes;
  const isPlain = ({ script }: Scene): boolean => script === first?.script;
  if (history.terms.hasOneScene || !history.scenes.filter(isPlain).every(haltIn)) return;
  throw new CannotJudge(skip('The client does not get through a plain list of three pages.'));
}

/** The smallest proof that the client stops at a hurdle. */
export function haltAt(history: History, hurdle: Hurdle): Halt | undefined {
  const [cap] = hurdle === 'length' ? [] : provenHalts(history, 'length');
  const halts = provenHalts(history, hurdle).filter((halt) => !cap || isWithin(cap, halt));
  const PAGES = 1e6;
  return smallest(
    halts.toReversed(),
    ({ page, served }) => page * PAGES + String(isServed(served) && served.answer.next).length,
  );
}

/** A client that gives up on a sound list has a cap, on pages or on items. Only a halt before both has another cause. */
function isWithin(cap: Halt, halt: Halt): boolean {
  const itemsUpTo = ({ script }: Scene, page: number): number => sum(script.pages.slice(0, page), ({ size }) => size);
  return halt.page < cap.page && itemsUpTo(halt.scene, halt.page) <= itemsUpTo(cap.scene, cap.page - 1);
}

/** How many pages of a hurdle the client has got past, in the scenes in which it went furthest. */
export function pagesPassed({ scenes }: History, hurdle: Hurdle): { passed: number; isAll: boolean } {
  const tries = scenes.flatMap((scene) =>
    scene.script.parts
      ? partsPassedIn(scene).map((script) => ({ script, depth: script.pages.length }))
      : [{ script: scene.script, depth: deepestPage(scene) }],
  );
  const byScript = [...groupBy(tries, ({ script }) => script)].filter(([script]) => !script.sequel && !script.failure);
  const pages = byScript.flatMap(([script, each]) =>
    script.pages.flatMap((page, n) =>
      page.hurdle === hurdle && page.cursor !== undefined ? [each.some(({ depth }) => depth > n + 1)] : [],
    ),
  );
  return { passed: pages.filter(Boolean).length, isAll: pages.length > 0 && pages.every(Boolean) };
}

export const NOT_REACHED = 'The client did not get as far as these pages.';

export const tooSlowAfter = (pages: number): string =>
  `The client is too slow to tell: it was still going after ${count(pages, 'page')}. A higher --timeout gives it longer.`;

/** The last page that the client asked for, and the request that did or did not follow it. */
export function evidenceOfHalt({ scene, page, served, changed }: Halt): Evidence {
  const cursor = scene.script.pages[page - 1]?.cursor;
  const before = scene.requests.find((request) => request.page === page - 1);
  const restart = scene.requests.find((request) => request.page === 1 && request.began > served.ended);
  const instead = changed
    ? `the cursor ${quote(changed.cursor)}`
    : restart
      ? 'a request without a cursor'
      : 'no further request';
  return {
    expected: `a request with the cursor ${quote(cursor)}`,
    actual: [
      `${instead}${scene.ending ? `, and the client ${scene.ending}` : ''}`,
      scene.ending?.endsWith('code 0') ? undefined : lastLines(scene),
    ]
      .filter(Boolean)
      .join('\n'),
    steps: [`Serve a list ${scene.script.name}.`],
    example: CORRECT_LOOP,
    walk: pictureOfScene(scene),
    proof: [
      show(`page ${page - 1}`, before),
      show(`page ${page}`, served, cursor === '' ? 'nextCursor' : cursor),
      show('the request after it', changed ?? restart),
    ],
  };
}

export const lastLines = ({ ending, output }: Scene): string | undefined =>
  ending ? output?.split('\n').slice(-3).join('\n') : undefined;

/** The pages that we served, once each. */
export function pictureOfScene({ requests }: Scene, marks: Marks = {}): WalkPicture {
  const builder = new WalkBuilder({
    maxPages: Number.POSITIVE_INFINITY,
    maxStall: Number.POSITIVE_INFINITY,
    isSample: true,
  });
  let ending: Ending | undefined;
  for (const request of requests) {
    if (!ending && request.page === builder.pages.length + 1 && isServed(request)) ending = builder.add(request);
  }
  const { pages, items } = builder;
  const walk: Walk = {
    purpose: 'inventory',
    actor: 'client',
    isAlone: true,
    began: 0,
    ended: 0,
    pages,
    items,
    ending: ending ?? { kind: 'sample' },
  };
  return { ...pictureOf(walk, marks, walk), latency: [] };
}
