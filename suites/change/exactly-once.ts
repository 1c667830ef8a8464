import { smallest, sum } from '../../harness/common/collections.js';
import { LIMITS } from '../../harness/common/limits.js';
import { count, digits, quote } from '../../harness/common/text.js';
import { type Slip, slipsIn, spoiledByChanges } from '../../harness/history/changes.js';
import type { History } from '../../harness/history/history.js';
import type { DisturbedWalk, Page } from '../../harness/history/operations.js';
import { type Shift, shiftsIn } from '../../harness/history/shifts.js';
import type { Survey } from '../../harness/history/survey.js';
import { idsOn, isFinished, issuesCursors, pageOf } from '../../harness/history/walk.js';
import { defineCheck, fail, inconclusive, type Outcome, pass, skip, warn } from '../../harness/runner/check.js';
import { change } from '../../harness/workloads/change/index.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { needFinishedWalk } from '../needs.js';
import { describeSlip, describeSlips, evidenceOfSlip } from '../slips.js';

const KEYSET = `// The cursor holds the sort key of the last item sent, and not a count.
const rows = db.all('SELECT * FROM notes WHERE id > ? ORDER BY id LIMIT ?', [after, size + 1]);
const items = rows.slice(0, size);
const nextCursor = rows.length > size ? encode(items.at(-1).id) : undefined;`;

const UNCOVERED =
  'Items lost or repeated when the list changes between pages. To find them, give --insert and --delete.';

export const exactlyOnce = defineCheck({
  id: 'change/exactly-once',
  requirement: 'While a list changes, an item that is there for the whole walk comes exactly once.',
  verdicts:
    'Fails if one comes twice or never under the changes of --insert and --delete. Warns if that happens under changes that the list makes itself. To refuse a cursor from before a change is right.',
  basis: basis(
    'own',
    'guidelines',
    'The specification promises nothing across pages while a list changes, and asks for stable cursors.',
  ),
  impact:
    'Whenever somebody writes while a client lists, the client misses an item or gets one twice, and nothing reports an error.',
  advice:
    'Resume after the sort key of the last item sent, and not after a count of items. That also works when the item itself is gone.',
  needs: [survey, change],
  judge(history) {
    const model = needFinishedWalk(history);
    const witness = smallest(spoiledByChanges(history), ({ changes }) => changes.length);
    if (witness) return underOurChanges(witness);
    const [shift] = model.state === 'changing' ? shiftsIn(model) : [];
    if (shift) return underItsOwn(shift);
    return history.writes.length > 0 ? coverageOf(history, model) : withoutOurChanges(history, model);
  },
});

function withoutOurChanges({ terms: { settings }, list }: History, { state, walks, walk }: Survey): Outcome {
  if (state === 'changing' && issuesCursors(walk))
    return pass(`The list changed during ${count(walks.length, 'walk')}, and no change moved a page.`);
  if (settings.insert ?? settings.insertCommand)
    return skip(
      'No inserted item showed in this list. Nothing is inserted while any list of the run is faulty at rest.',
    );
  const uncovered = issuesCursors(walk) && list.unit === 'item' ? UNCOVERED : undefined;
  return skip('The list did not change. To change it, give --insert and --delete.', { uncovered });
}

function coverageOf({ disturbedWalks, writes }: History, model: Survey): Outcome {
  const all = disturbedWalks.filter(
    ({ replica, walk }) => replica === undefined && walk.pages.every(({ request }) => request.actor === 'main'),
  );
  const changed = all.filter(({ changes }) => changes.length > 0);
  if (changed.length === 0 && all.some((each) => slipsIn(each).length > 0)) {
    return inconclusive('The walk goes wrong even with no change.', {
      explainedBy: ['walk/no-gaps', 'walk/no-duplicates', 'tool/page-size', 'stable/concurrent'],
    });
  }
  if (changed.length === 0 && (issuesCursors(model.walk) || all.length === 0))
    return inconclusive('Our writes ended before any was made between two pages of this list.');
  if (changed.length === 0) {
    return inconclusive(
      `The list has one page, even with our items in it. At most ${LIMITS.inserts} are inserted, or ${LIMITS.insertsThatStay} with no way to delete.`,
      {
        advice: 'Run the server with a smaller page size, or with more data.',
      },
    );
  }
  const refused = changed.filter(wasRefused).length;
  const answered = changed.filter((each) => isFinished(each.walk) || wasRefused(each));
  if (answered.length === 0) return inconclusive('No walk with a change between its pages was answered to its end.');
  const remark = refused > 0 ? ` In ${digits(refused)} the server refused the older cursor, which is its right.` : '';
  const uncovered = writes.some(({ kind }) => kind === 'delete')
    ? undefined
    : 'Items lost when another is deleted between pages. To find them, give --delete.';
  const changes = count(
    sum(answered, (each) => each.changes.length),
    'change',
  );
  return pass(
    `Each item that stayed came once, in ${count(answered.length, 'walk')} with ${changes} between their pages.${remark}`,
    { uncovered },
  );
}

const wasRefused = ({ walk: { ending } }: DisturbedWalk): boolean =>
  ending.kind === 'broken' && ending.request.answer.kind === 'refused';

function underOurChanges(disturbed: DisturbedWalk): Outcome {
  const { walk, changes } = disturbed;
  const slips = slipsIn(disturbed);
  const slip = slips[0] as Slip;
  const [only] = changes;
  const cause =
    changes.length > 1
      ? `${changes.length} changes between pages`
      : only?.kind === 'insert'
        ? 'an insert between two pages'
        : 'a delete between two pages';
  const lostItsAnchor =
    changes.some(
      ({ kind, id, page }) => kind === 'delete' && idsOn(walk, walk.pages[page - 1] as Page).at(-1) === id,
    ) && slips.length > 1;
  return fail(`After ${cause}, ${describeSlip(slip)}.`, {
    ...evidenceOfSlip(disturbed, slip),
    actual: describeSlips(slips),
    steps: stepsTo(disturbed, slip),
    impact: `Whenever somebody writes while a client lists, the client can ${slip.kind === 'lost' ? 'miss an item' : 'get an item twice'}, and nothing reports an error.`,
    advice: lostItsAnchor
      ? "Compare the items with the key that the cursor holds. Do not look the cursor's own item up, since it may be gone."
      : undefined,
    example: KEYSET,
    explainedBy: ['walk/no-gaps', 'walk/no-duplicates', 'tool/page-size'],
  });
}

function underItsOwn(shift: Shift): Outcome {
  const { slip, cause } = shift;
  const what = `${cause === undefined ? 'an item' : quote(cause)} ${slip.kind === 'twice' ? 'arrived' : 'left'} earlier in the list`;
  const changes = [
    { kind: slip.kind === 'twice' ? ('insert' as const) : ('delete' as const), page: slip.page, id: cause ?? '' },
  ];
  return warn(`During a walk ${what}, and ${describeSlip(slip)}.`, {
    ...evidenceOfSlip({ ...shift, changes }, slip),
    actual: describeSlips([slip]),
    example: KEYSET,
    explainedBy: ['walk/no-duplicates'],
  });
}

/** "Read page 1. Delete X, which was on it. Read page 2: Y never comes." */
function stepsTo({ walk, changes }: DisturbedWalk, slip: Slip): string[] {
  const reading = (from: number, to: number): string =>
    from === to ? `Read page ${to}` : `Read pages ${from} to ${to}`;
  const steps = changes.flatMap(({ kind, id, page }, n) => {
    const from = (changes[n - 1]?.page ?? 0) + 1;
    const wasOn = walk.items.has(id) ? pageOf(walk, id).number : Number.POSITIVE_INFINITY;
    const isLast = idsOn(walk, walk.pages[page - 1] as Page).at(-1) === id;
    const where = isLast
      ? `the last item of page ${page}`
      : wasOn <= page
        ? `which was on page ${wasOn}`
        : 'which has not come yet';
    return [
      ...(from <= page ? [`${reading(from, page)}.`] : []),
      kind === 'insert' ? `Insert ${quote(id)}.` : `Delete ${quote(id)}, ${where}.`,
    ];
  });
  const from = (changes.at(-1)?.page ?? 0) + 1;
  return [...steps, `${reading(from, Math.max(from, slip.page + 1))}: ${describeSlip(slip)}.`];
}
