import { CLIENT_PROFILES } from '../clients/profiles.js';
import { simulateClient } from '../clients/simulate.js';
import { pictureOf } from '../history/picture.js';
import { freshPages, issuesCursors } from '../history/walk.js';
import { describeFormat, inferFormat } from '../paging/cursors/format.js';
import type { CheckResult, ListReport, RunReport, Status } from '../report.js';
import { type Outcome, skip } from './check.js';
import type { Commands } from './commands.js';
import { checksFor, type ListRecord, type Run } from './run.js';

const isFinding = (status: Status | undefined): boolean => status === 'fail' || status === 'warn';

export function reportOf(run: Run, commands: Commands): RunReport {
  const { channel, revision, serverInfo } = run.connection.session;
  return {
    server: run.plan.label,
    serverInfo,
    transport: channel.transport,
    protocolVersion: revision,
    notes: run.notes,
    pagedTools: run.pagedTools.map((name) => ({ name, command: commands.checkTool(name) })),
    lists: run.records.map((record) => listReport(run, record, commands)),
  };
}

function listReport(run: Run, { list, history, outcomes }: ListRecord, commands: Commands): ListReport {
  const standing = checksFor(list, run.plan.checks).map(({ id }) => ({ id, ...withOneCause(id, outcomes) }));
  const checks = standing.map(({ explainedBy, gaps, needsOtherLists, ...result }): CheckResult => {
    const worthRepeating = result.status !== 'pass' && result.status !== 'skip';
    return { ...result, reproduce: worthRepeating ? commands.reproduce(result.id, list, needsOtherLists) : undefined };
  });
  const about = { method: list.method, tool: list.tool?.name, convention: list.tool?.convention };
  const requests = list.requests + (list.tool?.callsToOpen ?? 0);
  const walk = history?.walk ?? list.firstWalk;
  if (!walk) return { ...about, pages: 0, items: 0, requests, checks };

  const gaps = standing.find((outcome) => outcome.gaps?.length)?.gaps ?? [];
  const format = inferFormat(walk);
  const total = walk.items.distinct + gaps.length;
  // The profiles say nothing of tools or tasks.
  const listed = !list.tool && list.method !== 'tasks/list';
  const ofInterest = issuesCursors(walk) || checks.some(({ status }) => status === 'fail');
  return {
    ...about,
    cursorFormat: format && describeFormat(format),
    pages: freshPages(walk).length,
    items: walk.items.distinct,
    requests,
    walk: pictureOf(walk, gaps, list.firstWalk ?? walk),
    clients:
      listed && ofInterest
        ? CLIENT_PROFILES.map((profile) => simulateClient(profile, list.method, walk, total))
        : undefined,
    checks,
  };
}

function withOneCause(id: string, outcomes: Map<string, Outcome>): Outcome {
  const outcome = outcomes.get(id) ?? skip('Not run: the run ended early.');
  const cause = outcome.explainedBy?.find((other) => {
    const status = outcomes.get(other)?.status;
    // A warning must not hide a failure.
    return outcome.status === 'fail' ? status === 'fail' : isFinding(status);
  });
  return cause ? skip(`Has the same cause as ${cause}.`) : outcome;
}
