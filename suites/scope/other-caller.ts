import { count, quote } from '../../harness/common/text.js';
import type { View } from '../../harness/history/callers.js';
import { isServed, type ServedRequest, type Walk } from '../../harness/history/operations.js';
import { issuesCursors, pageAt } from '../../harness/history/walk.js';
import { defineCheck, fail, inconclusive, type Outcome, pass, skip } from '../../harness/runner/check.js';
import { callers } from '../../harness/workloads/callers.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { describeAnswer, show, showPage } from '../exhibits.js';
import { nameOf, needViews } from './views.js';

export const otherCaller = defineCheck({
  id: 'scope/other-caller',
  requirement: "One caller's cursor does not open that caller's items to another.",
  verdicts:
    'Fails if it serves the other caller an item that its own walks lack. To refuse it, or to take it as a position among its own items, is right. Skipped without --other-header or --other-env, and if both see the same items.',
  basis: basis('own', 'guidelines', 'A cursor marks a position. It is no proof of who is asking.'),
  impact: "Anyone who gets hold of a cursor, or guesses one, reads another user's data.",
  advice:
    'Take the user or tenant from the credentials of each request, and never from the cursor. Filter every page by it, and not only the first.',
  needs: [survey, callers],
  judge(history) {
    const { views, keysOf } = needViews(history);
    const borrowed = history.requests.filter(({ purpose, cursor }) => purpose === 'borrowed' && cursor !== undefined);
    for (const request of borrowed.filter(isServed)) {
      const [lender, borrower] = request.actor === 'main' ? [views[1], views[0]] : views;
      const place = keysOf(request).findIndex((key) => lender.own.has(key));
      if (place !== -1) return leak(request, place, lender, borrower, keysOf(request));
    }

    const denial = history.requests.findLast(({ actor }) => actor === 'other caller');
    if (views[1].walks.length === 0 && denial?.httpStatus === UNAUTHORIZED) {
      return inconclusive('The server does not know the second caller.', {
        actual: describeAnswer(denial),
        advice: 'Give credentials that it accepts.',
        proof: [show("the second caller's request", denial)],
      });
    }
    if (history.list.position !== 'cursor') return skip('A plain offset or page number carries no caller.');
    if (views.every(({ own }) => own.size === 0)) {
      return skip('No item is known that only one of the callers sees, so this check could show nothing.', {
        uncovered: issuesCursors(views[0].walks[0] as Walk)
          ? "A cursor that opens one caller's items to another, in the lists where both callers see the same items."
          : undefined,
      });
    }
    if (borrowed.length === 0) return skip('No item that only one caller sees lies beyond a first page.');
    const answered = borrowed.filter(
      ({ answer }) => answer.kind === 'page' || answer.kind === 'refused' || answer.kind === 'blocked',
    );
    if (answered.length === 0) return inconclusive("No request with the other caller's cursor was answered.");
    return pass(
      `${count(new Set(answered.map(({ cursor }) => cursor)).size, 'cursor')} of one caller gave the other nothing that it could not list itself.`,
    );
  },
});

const UNAUTHORIZED = 401;

function leak(request: ServedRequest, place: number, lender: View, borrower: View, keys: string[]): Outcome {
  const id = request.answer.ids[place];
  const [lent] = lender.walks as [Walk];
  const page = pageAt(lent, lender.own.get(keys[place] as string) as number);
  const [from, to] = [lender, borrower].map(nameOf);
  return fail(`A cursor of ${from} serves ${to} ${quote(id)}, which only ${from} can list.`, {
    expected: `an error, or items of ${to}`,
    actual: `${count(keys.filter((key) => lender.own.has(key)).length, 'item')} of ${from}`,
    steps: [`As ${from}, walk the list and keep the cursor of page ${page.number}.`, `Send that cursor as ${to}.`],
    proof: [
      showPage(lent.pages[page.number - 2], request.cursor, ` of ${from}`),
      showPage(borrower.walks[0]?.pages[0], undefined, ` of ${to}`),
      show(`the same cursor, sent by ${to}`, request, id),
    ],
    explainedBy: ['walk/no-gaps'],
  });
}
