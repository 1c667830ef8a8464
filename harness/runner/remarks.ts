import { groupsOf, smallest, sum } from '../common/collections.js';
import { count, digits } from '../common/text.js';
import { provenFailureOf } from '../history/experiments.js';
import { isFailed, type ServerEvent } from '../history/operations.js';
import type { ListReport, RunError } from '../report/report.js';
import type { Run } from './run.js';

/** What is worth knowing about a run, and does not affect its verdict. */
export const remarksOn = (run: Run): string[] => [...noiseIn(run), ...absentLists(run)];

function noiseIn({ records }: Run): string[] {
  const histories = [...records.values()].map(({ history }) => history);
  const strays = histories
    .flatMap(({ experiments }) => experiments)
    .filter((experiment) => experiment.cause === 'request' && !experiment.outage && !provenFailureOf(experiment))
    .map(({ original }) => original)
    .filter(isFailed)
    .filter(({ answer }) => answer.kind !== 'down');
  if (strays.length === 0) return [];
  const kinds = groupsOf(strays, ({ answer }) => answer.message);
  const commonest = smallest(kinds, ({ length }) => -length)?.[0].answer.message;
  const sent = sum(
    histories,
    ({ requests }) => requests.filter(({ purpose, isReused }) => purpose !== 'scenario' && !isReused).length,
  );
  const rate = `${digits(strays.length)} of ${count(sent, 'request')} (${((100 * strays.length) / sent).toFixed(1)}%)`;
  return [`${rate} failed in passing, and were sent again. Most often the server ${commonest}.`];
}

function absentLists({ connection, plan: { baseline, name }, records, errors }: Run): string[] {
  const { lists: chosen, tools } = connection.context.settings;
  if (chosen?.length || tools?.length || errors.length > 0) return [];
  const offered = [...records.values()].map(({ history }) => history.list.method);
  const expected = (baseline?.lists ?? []).filter(
    ({ tool, server = name, items }) => !tool && server === name && items.length > 0,
  );
  return [...new Set(expected.map(({ method }) => method))]
    .filter((method) => !offered.includes(method))
    .map((method) => `The baseline has items in ${method}, which this server does not offer.`);
}

/** A server that dies or stops at no particular request is not accused of anything, but neither has it passed. */
export function unexplainedTrouble(events: ServerEvent[], lists: ListReport[]): RunError[] {
  const hasFailure = ({ checks }: ListReport): boolean => checks.some(({ status }) => status === 'fail');
  const unread = lists.find(
    (list) => list.pages === 0 && list.requests > 0 && list.walk?.ending !== 'stall' && !hasFailure(list),
  );
  if (unread) return [{ message: `No page of ${unread.tool ?? unread.method} could be read.` }];
  if (lists.some(hasFailure)) return [];
  for (const event of events) {
    if (event.kind === 'outage') {
      const message = `The server stopped listing during the run, and no cursor brings that about: it ${event.message}.`;
      return [{ message, detail: event.detail }];
    }
    if (event.kind === 'session end' && (event.cause === 'died' || event.cause === 'stuck')) {
      const message = `The server ${event.message ?? 'stopped answering'} during the run, and no single request brings that about.`;
      return [{ message, detail: event.detail }];
    }
  }
  return [];
}
