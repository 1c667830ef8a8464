import { count, quote } from '../../harness/common/text.js';
import { keyBeyondExtremes, mayBePlainKey } from '../../harness/history/cursors.js';
import type { History } from '../../harness/history/history.js';
import { isServed, type Walk } from '../../harness/history/operations.js';
import { issuesCursors, loopOf } from '../../harness/history/walk.js';
import { SORT_EXTREMES } from '../../harness/paging/cursors/garbage.js';
import type { ServedPage } from '../../harness/paging/paged-list.js';
import { defineCheck, fail, pass, skip, warn } from '../../harness/runner/check.js';
import { forge } from '../../harness/workloads/forge/index.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis, TASKS_MUST_REFUSE } from '../basis.js';
import { describeAnswer, show } from '../exhibits.js';
import { needPages } from '../needs.js';
import { casesAmong, needAnswered, plainest } from './trials.js';

export const rejected = defineCheck({
  id: 'forged/rejected',
  requirement: 'A cursor that the server could not have issued is an error.',
  verdicts: 'Fails if garbage gets a result from a list that pages. Warns if the list never issues a cursor.',
  basis: basis('SHOULD', 'errors', 'Invalid cursors should result in an error with code -32602.'),
  impact: 'A stale or damaged cursor silently restarts or ends the list, so clients get repeats or lose items.',
  advice:
    'Decode cursors strictly, and answer -32602 to any that does not decode. A list that never pages can refuse every cursor.',
  needs: [survey, forge],
  takesPart: true,
  judge(history) {
    const answered = needAnswered(history, 'garbage', isServed);
    const trial = plainest(answered.filter(isServed));
    if (!trial) return pass(`The server refused ${count(casesAmong(answered), 'garbage cursor')}.`);
    const { walk } = needPages(history);
    const isUnsettled =
      history.list.tool &&
      !history.harmTests.length &&
      [SORT_EXTREMES.low, ...SORT_EXTREMES.high.slice(0, mayBePlainKey(walk) ? 2 : 1)].some(
        (text) => !history.requests.some(({ cursor }) => cursor === text),
      );
    if (isUnsettled || takesAnyKey(history, walk))
      return skip('The cursor may be a plain sort key, for which any text is a position.');

    const { name, level } = history.list.refusal;
    const message = `The garbage cursor ${quote(trial.cursor)} gets a result.`;
    const evidence = {
      expected: name,
      actual: describeAnswer(trial),
      proof: [show('the garbage cursor', trial)],
      ...(level === 'own' && {
        advice:
          'Decode cursors strictly, and answer any that does not decode with isError: true and a sentence that says so.',
      }),
      ...(level === 'MUST' && { basis: TASKS_MUST_REFUSE }),
    };
    if (!issuesCursors(walk)) {
      const advice = level === 'own' ? evidence.advice : 'A list that never pages can answer -32602 to every cursor.';
      return warn(`${message} The list never pages, so no client is hurt yet.`, {
        ...evidence,
        advice,
        impact: 'None, until the list gets a second page.',
        minor: true,
      });
    }
    const ignoresCursors = loopOf(walk)?.again.number === 2;
    // A race can swap the answers that would have shown the cursor to be a sort key.
    const mayBeRace =
      mayBePlainKey(walk) && answered.some((each) => each.cursor === SORT_EXTREMES.low && each.overlapped);
    return fail(message, {
      charges: () => [{ kind: 'served', call: trial }],
      ...evidence,
      explainedBy: ignoresCursors ? ['walk/terminates'] : mayBeRace ? ['stable/concurrent'] : [],
    });
  },
});

/** A server that resumes at `key > cursor` puts one extreme before every item and another after them all. An empty list cannot show it. */
function takesAnyKey({ requests, walks }: History, walk: Walk): boolean {
  const answerTo = (text: string): ServedPage | undefined =>
    requests.filter(isServed).findLast(({ cursor }) => cursor === text)?.answer;
  const low = answerTo(SORT_EXTREMES.low);
  // A forgiving decoder makes some high key of any letters, so they count only where the cursor is not encoded.
  const highs = [...SORT_EXTREMES.high, ...keyBeyondExtremes(walk)]
    .slice(0, mayBePlainKey(walk) ? undefined : 1)
    .flatMap((text) => answerTo(text) ?? []);
  if (!low || highs.length === 0) return false;
  const shape = ({ ids, next }: ServedPage): string => `${ids.length === 0} ${next === undefined}`;
  // A list of one page may have lost its last item since the survey.
  const wasEmpty = !issuesCursors(walk) && walks.some(({ items, pages }) => items.length === 0 && pages.length === 1);
  return wasEmpty || highs.some((high) => shape(high) !== shape(low));
}
