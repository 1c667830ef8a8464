import { CLIENT_PROFILES } from '../clients/profiles.js';
import { simulateClient } from '../clients/simulate.js';
import { groupsOf, sum } from '../common/collections.js';
import { ServerError } from '../common/errors.js';
import { formatOf } from '../history/cursors.js';
import type { History } from '../history/history.js';
import { requestsSentFor } from '../history/history.js';
import { pictureOf } from '../history/picture.js';
import { heaviestOf, largestDefaultPage } from '../history/sizes.js';
import { surveyOf } from '../history/survey.js';
import { freshPages, issuesCursors } from '../history/walk.js';
import { describeFormat } from '../paging/cursors/format.js';
import { declaredMethods } from '../paging/methods.js';
import type { CheckResult, ListReport, Rule, RunReport } from '../report/report.js';
import type { Check, Outcome } from './check.js';
import { isFinding } from './check.js';
import type { Commands } from './commands.js';
import { exchangesOf } from './exchanges.js';
import { judgeList, type ListRecord } from './judging.js';
import { entryFor } from './known-failures.js';
import { remarksOn, unexplainedTrouble } from './remarks.js';
import type { Run } from './run.js';
import { shownCallOf } from './shown-calls.js';
import { suggestionsFor } from './suggestions.js';

const OUR_ITEMS = 'An item with "pagecheck" in it is not yours: this run inserted it.';

/** Judges a run. The errors are those that keep it from passing. */
export function reportOf(run: Run, commands: Commands): { report: RunReport; errors: ServerError[] } {
  const { session, context } = run.connection;
  // A variation stands just after its tool's main query.
  const records = groupsOf(run.records.values(), ({ history: { list } }) => list.label).flat();
  const lists = records.map((record) => listReport(record, run.plan.checks, commands));
  const { allTools, explore, dryRun, lists: chosen = [], tools = [] } = context.settings;
  const coverage = (allTools || explore) && !dryRun ? run.exploration?.coverage : undefined;
  const listed = sum(lists, ({ tool, requests }) => (tool === undefined ? 0 : requests));
  const offered = declaredMethods(session.capabilities, session.revision).map(({ method }) => method);
  const isLeftOut = (method: string): boolean =>
    chosen.length > 0 ? !chosen.includes(method) : tools.length > 0 && !allTools;
  const report = {
    server: run.plan.label,
    serverInfo: session.serverInfo,
    transport: session.channel.transport,
    protocolVersion: session.revision,
    notes: [...run.notes, ...remarksOn(run)],
    ...suggestionsFor(run, { lists, coverage }, commands),
    lists,
    coverage,
    unpaged: explore && !dryRun ? run.exploration?.unpaged : undefined,
    toolCalls: run.toolCalls,
    unlistedCalls: Math.max(0, run.toolCalls - listed) || undefined,
    leftOutLists: offered.some(isLeftOut) && !dryRun ? offered.filter(isLeftOut) : undefined,
    dryRun: dryRun ? run.exploration?.dryRun : undefined,
  };
  const isExplained = run.errors.length > 0 || context.settings.signal.aborted;
  return {
    report,
    errors: isExplained
      ? run.errors
      : unexplainedTrouble(run.events, lists).map(({ message, detail }) => new ServerError(message, detail)),
  };
}

export function listReport(
  record: ListRecord,
  all: readonly Check[],
  commands: Pick<Commands, 'reproduce'> | undefined,
): ListReport {
  const { history } = record;
  const { list } = history;
  const outcomes = judgeList(record, all);
  const checks = all.flatMap((check) => {
    const outcome = outcomes.get(check.id);
    return outcome ? [resultOf(check, outcome, history, commands)] : [];
  });
  const about = {
    method: list.method,
    tool: list.tool?.name,
    template: list.method === 'resources/read' ? list.tool?.name : undefined,
    args: list.tool?.args,
    convention: list.tool?.convention,
    requests: requestsSentFor(history),
  };
  const walk = surveyOf(history)?.walk;
  if (!walk) return { ...about, pages: 0, items: 0, checks };

  const marks = [...outcomes.values()].find((outcome) => outcome.marks)?.marks ?? {};
  const format = formatOf(walk);
  const total = walk.items.distinct + (marks.gaps?.length ?? 0);
  const atDefault = largestDefaultPage(history);
  const largest = atDefault ?? heaviestOf(walk.pages);
  const ofInterest = list.isCore && (issuesCursors(walk) || checks.some(({ status }) => status === 'fail'));

  return {
    ...about,
    cursorFormat: format && describeFormat(format),
    pages: freshPages(walk).length,
    items: walk.items.distinct,
    unit: list.unit === 'item' ? undefined : list.unit,
    largestPageBytes: largest?.request.bytes,
    largestPageItems: atDefault ? undefined : largest?.count,
    walk: pictureOf(walk, marks, history.walks[0] ?? walk),
    clients: ofInterest
      ? CLIENT_PROFILES.map((profile) => simulateClient(profile, history, walk, total, marks))
      : undefined,
    checks,
  };
}

function resultOf(
  check: Check,
  outcome: Outcome,
  history: History,
  commands: Pick<Commands, 'reproduce'> | undefined,
): CheckResult {
  const {
    explainedBy,
    explains,
    marks,
    needsOtherLists,
    proof,
    charges,
    otherwise,
    uncertified,
    tellingField,
    ...result
  } = outcome;
  if (result.status === 'pass' || result.status === 'skip') return { id: check.id, ...result };
  const { method, tool } = history.list;
  const change = tool?.change;
  const { message } = result;
  const joined = message.startsWith('With ') ? `, and with ${message.slice('With '.length)}` : `: ${message}`;
  const exchanges =
    proof && exchangesOf(proof, history.terms.mask, (exhibit) => shownCallOf(history, exhibit, outcome));
  const shown = JSON.stringify([result, exchanges]).toLowerCase();
  return {
    id: check.id,
    basis: basisFor(check, history),
    note: history.writes.some(({ token }) => shown.includes(token.toLowerCase())) ? OUR_ITEMS : undefined,
    ...result,
    message: change && !message.includes(change) ? `With ${change}${joined}` : message,
    impact: result.impact ?? (history.list.tool && check.impactOnTools),
    exchanges,
    acceptWith: isFinding(result.status)
      ? entryFor(check.id, { method, tool: tool?.name, template: method === 'resources/read' ? tool?.name : undefined })
      : undefined,
    reproduce: commands?.reproduce(check.id, history, needsOtherLists) || undefined,
  };
}

/** The specification's rules on paging are for list methods. For a tool, the same check is our own rule. */
function basisFor({ basis }: Check, { list }: History): Rule['basis'] | undefined {
  if (list.refusal.level !== 'own' || basis.level === 'own') return undefined;
  return {
    ...basis,
    level: 'own',
    text: 'The specification asks this of list methods, and leaves paging within a tool to the tool.',
  };
}
