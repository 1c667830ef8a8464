import { groupsOf } from '../common/collections.js';
import type { JsonObject } from '../common/json.js';
import { count } from '../common/text.js';
import { NotAllowed } from '../gate/gate.js';
import { defaultReplyIn } from '../history/cuts.js';
import type { History } from '../history/history.js';
import type { Request } from '../history/operations.js';
import { isFailed, isServed } from '../history/operations.js';
import { surveyOf } from '../history/survey.js';
import type { ToolCoverage, UnpagedTool } from '../report/report.js';
import { fieldsOf } from '../schema/document.js';
import { dotted } from '../schema/names.js';
import type { Tool } from '../schema/tool.js';
import { afterGraveFailure, onePage, outOfCalls } from './shortfalls.js';
import type { Coverage, Target } from './target.js';
import type { Workbench } from './workbench.js';

/** A tool that is named twice has the row of the query that got further. The second tool of a pair shares that of the first. */
export function coverageOf(targets: Target[], bench: Workbench): ToolCoverage[] {
  const rows = targets
    .filter(({ pages }) => pages)
    .flatMap((target) => {
      const coverage = coverageOfTarget(target, bench);
      const { nextTool, name, paging } = target.main?.tool ?? target.tool;
      const ofNext = { status: coverage.status, reason: `It takes the cursor of ${name}, and the two are one list.` };
      return [
        rowFor(target.tool, coverage, argumentsSentTo(target)),
        ...(nextTool ? [rowFor(nextTool, ofNext, [paging.cursor ?? ''])] : []),
      ];
    });
  return groupsOf(rows, ({ tool }) => tool).map((own) => own.find(({ status }) => status === 'checked') ?? own[0]);
}

function rowFor({ name, arguments: all }: Tool, coverage: Coverage, sent: string[]): ToolCoverage {
  const names = all.filter(({ hasProperties }) => !hasProperties).map(({ path }) => dotted(path));
  const isTried = (argument: string): boolean => sent.some((each) => `${argument}.`.startsWith(`${each}.`));
  return { tool: name, ...coverage, tried: names.filter(isTried), untried: names.filter((each) => !isTried(each)) };
}

function argumentsSentTo({ search, main, trials, shortfall }: Target): string[] {
  const namesIn = (args: JsonObject = {}): string[] => fieldsOf(args).map(({ path }) => dotted(path));
  if (!main || shortfall) return namesIn(search?.best?.args);
  const { position, size } = main.decision.model;
  const served = main.driver.history.requests.filter((request) => isServed(request) && request.purpose !== 'opening');
  const slots = [position, size].flatMap((slot) => (slot ? dotted(slot.path) : []));
  return [...new Set([...slots, ...served.flatMap(({ args }) => namesIn(args)), ...(trials?.tried ?? [])])];
}

export function coverageOfTarget({ tool, shortfall, main }: Target, bench: Workbench): Coverage {
  if (shortfall || !main) return shortfall ?? { status: 'out-of-calls', reason: 'The run ended before it was walked.' };
  const { history, settings } = main.driver;
  const { isFaulty, misread, isStarved, halt } = bench.progressOn(main.driver);
  if (halt && !isFaulty) {
    const failure = history.requests.findLast(isFailed)?.answer;
    return (
      (failure && afterGraveFailure(tool.name, failure)) ?? {
        status: halt instanceof NotAllowed ? 'not-allowed' : 'no-answer',
        reason: halt.message,
      }
    );
  }
  if (misread && !isFaulty) return { status: 'not-understood', reason: misread };
  if (isStarved && !isFaulty) return outOfCalls(settings, 'its main checks had a verdict');
  return coverageOfWalks(main.tool, history, isFaulty);
}

/** `isFaulty` says that a check has failed on it, which can keep a walk from reaching page 2. */
function coverageOfWalks(tool: Tool, history: History, isFaulty: boolean): Coverage {
  const { position, unit } = history.list;
  const { walk } = surveyOf(history) ?? {};
  const [pages, length] = [walk?.pages.filter((page) => page.count > 0).length ?? 0, walk?.items.distinct ?? 0];
  const { length: variations } = history.otherQueries;
  const besides = variations > 0 ? `, and ${count(variations, 'variation')} of that query` : '';
  const isDataSmall =
    (!isFaulty && walk?.ending.kind === 'end' && (defaultReplyIn(history)?.answer.ids.length ?? -1) >= length) ||
    undefined;
  const checked = (reason: string): Coverage => ({
    status: 'checked',
    isDataSmall,
    reason: isDataSmall ? `${reason} The data was small: it fits a default page.` : reason,
  });
  if (pages > 1 || isFaulty) return checked(`Walked ${count(length, unit)} in ${count(pages, 'page')}${besides}.`);
  const isShorter = ({ purpose, answer }: Request): boolean =>
    purpose === 'walk' && answer.kind === 'page' && answer.ids.length > 0 && answer.ids.length < length;
  if (position === 'none' && history.requests.some(isShorter))
    return checked(`It has a size and no position. Read ${count(length, unit)}, and fewer at smaller sizes.`);
  return onePage(tool, length === 0 ? 'Its result is empty' : `Its result is one page of ${count(length, unit)}`);
}

export const unpagedAmong = (targets: Target[]): UnpagedTool[] =>
  targets.flatMap(({ tool, pages, main }) => {
    const { ids, facts } = (!pages && main && defaultReplyIn(main.driver.history)?.answer) || {};
    const { content = 0, structuredContent = 0 } = facts?.shown ?? {};
    return ids ? [{ tool: tool.name, items: ids.length, characters: Math.max(content, structuredContent) }] : [];
  });
