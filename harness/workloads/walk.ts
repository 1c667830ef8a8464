import { setImmediate } from 'node:timers/promises';
import { wentWrong } from '../history/experiments.js';
import { isLong } from '../history/long-walks.js';
import type { Ending, Experiment, ServedRequest, Walk, WalkPurpose } from '../history/operations.js';
import { type FailedRequest, isServed, type Request } from '../history/operations.js';
import { acceptsCursorsAtTimes } from '../history/versions.js';
import { WalkBuilder, type WalkLimits } from '../history/walk-builder.js';
import type { Driver, PlannedRequest } from './driver.js';
import { type FinalAnswer, requireListing, retry, untried } from './experiment.js';
import type { RefusedEnd } from './refused-end.js';
import { refusedEnd } from './refused-end.js';

export interface WalkPlan extends Partial<WalkLimits> {
  purpose: WalkPurpose;
  /** A walk that this one probably repeats. */
  like?: Walk;
  sizes?: Walk['sizes'];
  variant?: string;
  keepsContents?: boolean;
  /** The pages whose text a finding will need. */
  keptPages?: number[];
  onItems?(items: unknown[]): void;
  /** If the server has stopped listing, that ends the walk and not the work on the list. */
  mayFindOutage?: boolean;
  /** Runs after each page that has a cursor. It may change the list, and gives the driver of the next page. */
  betweenPages?(soFar: WalkBuilder): Promise<Driver>;
  /** Runs once, when the walk has become long. */
  onLong?(soFar: WalkBuilder): void;
  /** True of a walk that the caller will replace, and that is therefore not added to the history. */
  isProvisional?(made: Walk): boolean;
  /** The first failure ends the walk, for a workload that makes its own further tries. */
  neverRetries?: boolean;
  /** The opening requests whose replies it may use in place of calls. */
  reusable?: Set<Request>;
  /** True once a refusal is the server's right. It is then not tried again. */
  mayBeRefused?(): boolean;
}

/** From this size, filing a page takes long enough that the server should be working on the next. */
const LARGE_PAGE = 200;

/** Follows the list from its first page, through any noise, and adds the walk to the history. */
export async function walk(list: Driver, plan: WalkPlan): Promise<Walk> {
  const { purpose, sizes, variant, like } = plan;
  const { maxPages = list.effort.maxPages, maxStall = list.effort.maxStall } = plan;
  const loopSightings = list.history.list.hasEqualItems ? undefined : list.effort.loopSightings;
  const builder = new WalkBuilder(
    { maxPages, maxStall, loopSightings, isSample: plan.isSample ?? list.effort.isSample },
    like,
  );
  const contents: unknown[] | undefined = plan.keepsContents ? [] : undefined;
  const about = {
    purpose,
    actor: list.actor,
    isAlone: list.isAlone,
    began: performance.now(),
    sizes,
    variant,
    contents,
  };
  const file = (ending: Ending): Walk => {
    const { pages, items } = builder;
    const made = { ...about, ended: performance.now(), pages, items, ending };
    if (contents) contents.length = items.length;
    if (!plan.isProvisional?.(made)) list.history.walks.push(made);
    return made;
  };
  const onItems = (items: unknown[]): void => {
    for (const item of contents ? items : []) contents?.push(item);
    plan.onItems?.(items);
  };
  let driver = list;
  const fetch = async (cursor: unknown, number: number, start: number): Promise<FinalAnswer & { end?: RefusedEnd }> => {
    const size = sizes?.[(number - 1) % sizes.length];
    const planned: PlannedRequest = { purpose: 'walk', cursor, start, variant, size, onItems };
    const request = await driver.send({ ...planned, reusable: plan.reusable });
    if (!wentWrong(request)) return { request };
    const end = await refusedEnd(driver, builder, planned, request);
    if (end) return { request, end };
    const isExcused = plan.neverRetries || (request.answer.kind === 'refused' && plan.mayBeRefused?.());
    if (isExcused) return { request, experiment: untried(request) };
    const retried = await retry(driver, planned, request);
    return purpose === 'survey' || acceptsCursorsAtTimes(list.history)
      ? outlastRefusal(driver, planned, retried)
      : retried;
  };

  let { onLong } = plan;
  let ending: Ending | undefined;
  let ahead: ReturnType<typeof fetch> | undefined;
  try {
    while (!ending) {
      const number = builder.pages.length + 1;
      const { request, experiment, end } = await (ahead ?? fetch(builder.cursor, number, builder.items.length));
      const { ids = [], next = undefined } = isServed(request) ? request.answer : {};
      ahead =
        next !== undefined && number < maxPages && ids.length >= LARGE_PAGE && !plan.betweenPages
          ? fetch(next, number + 1, builder.items.length + ids.length)
          : undefined;
      // Lets that request go out. Its failure is met by whoever awaits it next.
      if (ahead) await Promise.race([setImmediate(), ahead.catch(() => {})]);

      if (end || (builder.ledNowhere(request) && !experiment?.outage))
        ending = builder.endBefore(request, end === 'window' || undefined);
      else if (isServed(request)) ending = builder.add(request);
      else ending = { kind: 'broken', request: request as FailedRequest, experiment: experiment as Experiment };
      if (ending || builder.isLatestTelling || plan.keptPages?.includes(number))
        keepText(list, request, builder.pages.at(-2)?.request);
      if (!ending && onLong && isLong(builder)) onLong = void onLong(builder);
      if (!ending && plan.betweenPages) driver = await plan.betweenPages(builder);
    }
    await ahead;
  } catch (error) {
    // What was read until then is still reported.
    if (!list.history.walks.length) file({ kind: 'budget', limit: 'the end of the run' });
    throw error;
  }
  const made = file(ending);
  if (ending.kind === 'broken' && !plan.mayFindOutage) requireListing(list, ending.experiment);
  return made;
}

/** A walk that takes what it can from the requests that opened the list. Their cursors may have aged, so one that breaks is made anew. */
export async function walkReusing(list: Driver, plan: WalkPlan): Promise<Walk> {
  const reusable = new Set(openingsOf(list));
  if (reusable.size === 0) return walk(list, plan);
  const isProvisional = ({ ending }: Walk): boolean => ending.kind === 'broken';
  const made = await walk(list, { ...plan, reusable, neverRetries: true, isProvisional });
  return isProvisional(made) ? walk(list, plan) : made;
}

export const openingsOf = ({ history }: Driver): ServedRequest[] =>
  history.list.tool ? history.requests.filter(isServed).filter(({ purpose }) => purpose === 'opening') : [];

/** A cursor may belong to a version of the list that the server is seldom in. Only the rest of the walk can show that. */
async function outlastRefusal(list: Driver, planned: PlannedRequest, refused: FinalAnswer): Promise<FinalAnswer> {
  const isRefusal = ({ answer, cursor }: Request): boolean =>
    cursor !== undefined && answer.kind === 'refused' && answer.isProper === true;
  let { request } = refused;
  for (let tries = 0; tries < list.effort.exhaustiveWalks && isRefusal(request); tries++)
    request = await list.send({ ...planned, purpose: 'refused cursor' });
  return isServed(request) ? { ...refused, request } : refused;
}

function keepText({ context: { archive } }: Driver, ...requests: (Request | undefined)[]): void {
  for (const request of requests) if (request) archive.keep(request);
}
