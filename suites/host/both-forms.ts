import { stringsIn, valueAt } from '../../harness/common/json.js';
import { opening, quote } from '../../harness/common/text.js';
import type { History } from '../../harness/history/history.js';
import type { Page } from '../../harness/history/operations.js';
import { readCallOf } from '../../harness/history/raw-calls.js';
import { spellingsOf } from '../../harness/proof/offers.js';
import { placeOf, replyOf } from '../../harness/proof/replies.js';
import type { Outcome } from '../../harness/runner/check.js';
import { defineCheck, pass, skip, warn } from '../../harness/runner/check.js';
import { defaultSize } from '../../harness/workloads/default-size.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { showPage } from '../exhibits.js';
import { needPages } from '../needs.js';
import { hostsShowing, needHost } from './hosts.js';

/** A form that stays on page 1 shows on the second. */
const PAGES_READ = 3;
const ITEMS_READ = 50;

export const bothForms = defineCheck({
  id: 'host/both-forms',
  on: ['tool'],
  requirement: 'Whichever form of a result a host shows to the model has the items of the page and its cursor.',
  verdicts:
    'Warns if content lacks them, or structuredContent does where there is one. What stands in _meta or beside content reaches no model.',
  basis: basis(
    'own',
    'tools',
    'A tool that gives structuredContent should give the same as text, and hosts differ in which they show.',
  ),
  impact: 'In those hosts a model gets no items, or only the first page, and nothing reports an error.',
  advice: 'Put the items and the cursor into the text of content, and into structuredContent too if you send one.',
  needs: [survey, defaultSize],
  judge(history) {
    const { walk } = needPages(history);
    needHost(history);
    // A server may shorten its text only at a size that no caller gets by default.
    const isModest = ({ count: held }: Page): boolean => held > 0 && held <= (history.list.sizes?.usual ?? held);
    const others = history.walks
      .filter(({ purpose }) => purpose === 'default size' || purpose === 'resized')
      .slice(0, 2);
    const pages = [walk, ...others].flatMap((each) => each.pages.slice(0, PAGES_READ)).filter(isModest);
    if (pages.length === 0) return skip('The result has no items.');
    const finding = pages.map((page) => lackOn(history, page)).find(Boolean);
    return finding ?? pass('Each form that a host shows has the items and any cursor.');
  },
});

function lackOn(history: History, page: Page): Outcome | undefined {
  const raw = readCallOf(history, page.request)?.raw;
  const result = valueAt(raw?.reply, 'result');
  const hasBoth = valueAt(result, 'structuredContent') !== undefined;
  const cursors = history.list.position === 'cursor' && page.next !== undefined ? [page.next] : [];
  if (!raw || (!hasBoth && cursors.length === 0)) return undefined;
  const cursorParts = cursors.flatMap((cursor) => (typeof cursor === 'object' ? stringsIn(cursor) : [String(cursor)]));
  const items = raw.items.slice(0, ITEMS_READ);
  // A value that other items have too says nothing of this one.
  const ownMarks = items
    .map((marks) => marks.filter((mark) => items.every((other) => other === marks || !other.includes(mark))))
    .filter(({ length }) => length > 0);
  for (const form of hasBoth ? (['content', 'structuredContent'] as const) : (['content'] as const)) {
    const { text } = replyOf({ ...raw, reply: { result: { [form]: valueAt(result, form) } } });
    const isShown = (mark: string): boolean => placeOf(mark, text) !== -1;
    const lacksItems = hasBoth && 2 * ownMarks.filter((marks) => marks.some(isShown)).length < ownMarks.length;
    const lacksCursor = !cursorParts.every((part) => spellingsOf(part).some((spelling) => text.includes(spelling)));
    if (!lacksItems && !lacksCursor) continue;
    const lacking = [lacksItems && 'its items', lacksCursor && 'its cursor'].filter(Boolean).join(' and ');
    const hosts = hostsShowing(form, hasBoth)
      .map(({ name }) => name)
      .join(', ');
    return warn(`The ${form} of page ${page.number} lacks ${lacking}, and that is all that a model sees in ${hosts}.`, {
      expected: `${lacking} in ${form}`,
      actual: `${form} begins ${quote(opening(text, 90))}`,
      proof: [showPage(page, lacksCursor ? page.next : undefined)],
    });
  }
  return undefined;
}
