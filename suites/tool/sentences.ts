import { digits, quote } from '../../harness/common/text.js';
import type { History } from '../../harness/history/history.js';
import type { Page, Walk } from '../../harness/history/operations.js';
import type { ListTraits } from '../../harness/paging/paged-list.js';
import { fail, type Outcome } from '../../harness/runner/check.js';
import { showPage } from '../exhibits.js';
import { callsOf } from '../losses.js';

/** A model follows the sentence and not the fields, so one that is wrong on any page is a finding. */
export function misleadingSentence({ walks, list }: History, walk: Walk): Outcome | undefined {
  const pages = [
    walk,
    ...walks.filter(({ variant, purpose }) => variant === undefined && purpose !== 'odd size'),
  ].flatMap((each) => each.pages);
  for (const page of pages) {
    const finding = lackingArgument(page) ?? wrongPosition(page, list.position);
    if (finding) return finding;
  }
  const page = walk.pages.find(hasWrongRange);
  const range = page?.facts.range;
  return (
    range &&
    fail(`Page ${page.number} says ${quote(range.text)}, and that is not what it holds.`, {
      expected: `${digits(page.start + 1)}-${digits(page.start + page.count)}`,
      actual: `${digits(range.from)}-${digits(range.to)}`,
      advice: 'Work the range out from the position and from the number of items that you send.',
      proof: [showPage(page, range.text)],
      charges: () => [{ kind: 'wrong range', walk: callsOf(walk).slice(0, page.number), words: range.text }],
      explainedBy: ['walk/no-duplicates', 'walk/terminates'],
    })
  );
}

function lackingArgument(page: Page): Outcome | undefined {
  const { text = '', lacking } = page.facts.hint ?? {};
  if (lacking === undefined) return undefined;
  return fail(`Page ${page.number} says ${quote(text)}, and the tool has no such argument.`, {
    expected: `an argument ${quote(lacking)} in the input schema`,
    actual: 'none of that name',
    advice: 'Add the argument to the input schema, or name the one that it has.',
    proof: [showPage(page, text)],
    charges: () => [{ kind: 'misdirected', call: page.request, words: text, argument: lacking }],
  });
}

/** An offset further on than the page was long may be right, since a filter can drop items from a page. */
function wrongPosition(page: Page, position: ListTraits['position']): Outcome | undefined {
  const { text = '', value, due } = page.facts.hint ?? {};
  if (typeof value !== 'number' || due === undefined || value === due || (value > due && position === 'offset'))
    return undefined;
  return fail(
    `Page ${page.number} says ${quote(text)}, which ${value < due ? 'leads back to what was sent' : 'skips a page'}.`,
    {
      expected: `the ${position} ${digits(due)}`,
      actual: `the ${position} ${digits(value)}`,
      advice:
        position === 'offset'
          ? 'Name the offset that was asked for plus the number of items that you sent.'
          : 'Name the page that was asked for plus one.',
      proof: [showPage(page, text)],
      charges: () => [{ kind: 'misdirected', call: page.request, words: text, position: value }],
    },
  );
}

/** It may count from 0 or from 1, and its end may be the last item or the one after. */
function hasWrongRange({ facts: { range, countMargin }, start, count: held }: Page): boolean {
  if (!range || held === 0 || countMargin) return false;
  const spellings = [
    [1, 0],
    [0, 0],
    [0, -1],
  ];
  return !spellings.some(
    ([from = 0, to = 0]) =>
      range.to - range.from === held + to - from && (range.from === start + from || (start > 0 && range.from > start)),
  );
}
