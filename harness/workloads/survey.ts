import { range } from '../common/collections.js';
import { CLIENT_PAGE_CAP } from '../common/limits.js';
import { isFailed, type Request, type Walk } from '../history/operations.js';
import { SETTLED, settledAmong } from '../history/survey.js';
import { acceptsCursorsAtTimes } from '../history/versions.js';
import { hasRepeats, isFinished, sameWalk } from '../history/walk.js';
import type { WalkBuilder } from '../history/walk-builder.js';
import { isNumbered } from '../paging/paged-list.js';
import type { Driver } from './driver.js';
import { experiment, followFirstPage, requireListing } from './experiment.js';
import { firstWalk } from './first-walk.js';
import { openingsOf, type WalkPlan, walk } from './walk.js';
import { onEachList } from './workload.js';

/** Short lists are walked often, since a fault may strike only some walks. These bound the pages spent on it. */
const QUICK = { pages: 80, fewest: 1 };
const THOROUGH = { pages: 400, fewest: 4 };
const EXHAUSTIVE = { pages: 1000, fewest: 8 };
const MOST_PADDING = 9;
/** Reading so many items takes about as long as one round trip. */
const ITEMS_AS_A_PAGE = 1000;
/** The further walks that a list gets while it is unclear whether it changes or pages unsteadily. */
const WALKS_TO_DECIDE = 8;
/** A cause that strikes one cursor in four shows within so many tries. */
const MISSES_ON_ANY_CURSOR = 30;

/** A walk that the calls cut shorter than this shows too little. */
const FEWEST_PAGES = 4;
/** A walk leaves so many calls of a tool's share for the proof of what it shows. */
const CALLS_TO_PROVE = 8;

/** Walks a list again until it is clear whether it holds still. Anything odd is looked at with the server to ourselves. */
export const stillness = onEachList('stillness', 'stillness', walkAgain);

/** The first walk. Only one that may be wrong by chance is repeated at once. */
export const survey = onEachList(
  'survey',
  'survey',
  async (list) => {
    const { hasServed, hasEqualItems, tool } = list.history.list;
    const affordable = Math.max(FEWEST_PAGES, list.settings.toolCalls.leftFor(tool?.name) - CALLS_TO_PROVE);
    if (tool && affordable < list.effort.maxPages)
      Object.assign(list.effort, { maxPages: affordable, isSample: true, isShortOfCalls: true });
    const first = await firstWalk(list, {
      purpose: 'survey',
      keptPages: [CLIENT_PAGE_CAP],
      mayFindOutage: !hasServed,
      onItems: list.context.onFirstItems,
      betweenPages: tool && ((soFar) => endIfCallsAreShort(list, soFar)),
      reusable:
        tool &&
        new Set(
          openingsOf(list).filter(
            ({ cursor, answer }) => cursor === undefined && (answer.next === undefined || tool.isUnpaged),
          ),
        ),
    });
    if (first.ending.kind === 'broken' || (isFinished(first) && hasRepeats(first) && !hasEqualItems))
      await walkAgain(list);
  },
  [stillness],
);

/** A repeat needs a second walk as long as the first, so a walk that has shown one leaves the calls for that. */
async function endIfCallsAreShort(list: Driver, soFar: WalkBuilder): Promise<Driver> {
  const { tool, hasEqualItems } = list.history.list;
  const { pages, items } = soFar;
  const hasRepeated = items.distinct < items.length && !hasEqualItems;
  if (
    hasRepeated &&
    list.settings.toolCalls.leftFor(tool?.name) < pages.length + CALLS_TO_PROVE / 2 &&
    pages.length < list.effort.maxPages
  ) {
    Object.assign(list.effort, { maxPages: pages.length + 1, isSample: true, isShortOfCalls: true });
    soFar.endAfter(pages.length + 1);
  }
  return list;
}

export async function walkAgain(list: Driver): Promise<void> {
  const [first, second] = list.history.walks.filter(
    ({ purpose }) => purpose === 'survey' || purpose === 'parallel survey',
  );
  if (
    !first ||
    second ||
    first.ending.kind === 'budget' ||
    first.pages.length === 0 ||
    list.history.list.tool?.isUnpaged
  )
    return;
  let agree = false;
  if (isFinished(first) && !hasRepeats(first)) {
    const amount = walkCount(first, QUICK, list.effort.quickWalks);
    const purpose = amount > 1 ? 'parallel survey' : 'survey';
    const others = await Promise.all(range(amount).map(() => walk(list, { purpose, like: first })));
    agree = others.every((each) => sameWalk(each, first));
  }
  if (!agree) await surveyAlone(list, first);
  await studyRefusals(list);
}

/** One more whole walk, with nothing beside it. */
export function walkAlone(driver: Driver, plan: Partial<WalkPlan> = {}): Promise<Walk> {
  return driver.alone((list) => walk(list, { purpose: 'survey', like: list.survey.walk, ...plan }));
}

/** Walks again after something odd. If a list that seemed still now differs, it is studied like any that does. */
export async function lookAgain(list: Driver): Promise<void> {
  const wasStill = list.survey.state === 'still';
  const latest = await walkAlone(list);
  if (wasStill && list.survey.state !== 'still') await surveyAlone(list, latest);
}

/** Before a symptom that a rare change could also cause is blamed on paging, the list gets many walks to show one. */
export async function lookForChange(list: Driver): Promise<void> {
  const wanted = walkCount(list.survey.walk, EXHAUSTIVE, list.effort.exhaustiveWalks);
  for (let made = list.survey.walks.length; made < wanted && isStillAndWhole(list); made++) {
    // Walks of one length could fall in step with a change that comes every so many requests.
    for (const _ of range(made % MOST_PADDING)) await list.send({ purpose: 'control' });
    await lookAgain(list);
  }
}

const isStillAndWhole = ({ survey }: Driver): boolean => survey.state === 'still' && isFinished(survey.walk);

async function surveyAlone(list: Driver, first: Walk): Promise<void> {
  const planned = walkCount(first, THOROUGH, list.effort.thoroughWalks);
  let previous = first;
  for (let made = 1; made <= planned + WALKS_TO_DECIDE; made++) {
    const latest = await walkAlone(list, { like: previous });
    const { state, walks, turnover } = list.survey;
    // A fault that strikes the same way straight away needs no more study.
    const isFaulty = !isFinished(latest) || hasRepeats(latest);
    if (latest.ending.kind === 'budget' || (isFaulty && made <= 2 && state === 'still' && walks.length > 1)) return;
    previous = latest;

    const mayBePaging = turnover.absences.length > 0 && turnover.absences.every(({ isBetweenPages }) => isBetweenPages);
    // An item that paging loses at random can stay away for many walks, and so pass for one that has left.
    const mayReturn = state === 'changing' && mayBePaging && settledAmong(walks).length < planned + SETTLED;
    const isOpen = state === 'turbulent' || mayReturn;
    if (made >= planned && !isOpen) return;
  }
}

function walkCount({ pages, items }: Walk, budget: typeof QUICK, most: number): number {
  const cost = Math.max(1, pages.length, items.length / ITEMS_AS_A_PAGE);
  return Math.min(most, Math.max(budget.fewest, Math.floor(budget.pages / cost)));
}

/** A server that takes its own cursors only at times has either a list with several versions, or a fault. */
export async function studyRefusals(list: Driver): Promise<void> {
  if (acceptsCursorsAtTimes(list.history)) await lookForChange(list);
  if (!list.history.experiments.some(({ cause }) => cause === 'any cursor')) await tryAnyCursor(list);
}

/** Retries get a walk past cursors that fail only at times, as behind replicas with different keys. That is not noise. */
async function tryAnyCursor(list: Driver): Promise<void> {
  const failures = list.history.requests
    .filter(isFailed)
    .filter(({ purpose, overlapped }) => purpose !== 'recovery' && purpose !== 'opening' && !overlapped)
    .filter(
      ({ forgery, size, variant }) => !forgery && size === undefined && !variant && !isNumbered(list.history.list),
    );
  const [original] = failures;
  if (!original || failures.some(({ cursor }) => cursor === undefined) || !isStillAndWhole(list)) return;

  const provoke = async (alone: Driver): Promise<Request[]> =>
    followFirstPage(alone, await alone.send({ purpose: 'control' }), 'fresh cursor');
  const misses = Math.min(MISSES_ON_ANY_CURSOR, 3 * Math.max(1, list.effort.runs));
  requireListing(list, await experiment(list, { cause: 'any cursor', original, provoke, misses }));
}
