import { groupBy } from '../harness/common/collections.js';
import { count, quote, quoteSome } from '../harness/common/text.js';
import { type Slip, slipsIn } from '../harness/history/changes.js';
import type { Gap } from '../harness/history/gaps.js';
import type { DisturbedWalk, Page } from '../harness/history/operations.js';
import { pictureOf } from '../harness/history/picture.js';
import { pageOf } from '../harness/history/walk.js';
import type { Evidence } from '../harness/runner/check.js';
import { showPage } from './exhibits.js';
import { naming } from './losses.js';

export const describeSlip = ({ kind, id }: Slip): string =>
  `${quote(id)} ${kind === 'lost' ? 'never comes' : 'comes twice'}`;

const idsOf = (slips: Slip[], kind: Slip['kind']): string[] => [
  ...new Set(slips.filter((slip) => slip.kind === kind).map(({ id }) => id)),
];

export function describeSlips(slips: Slip[]): string {
  const part = (kind: Slip['kind'], words: string): string[] => {
    const ids = idsOf(slips, kind);
    return ids.length > 0 ? [`${count(ids.length, 'item')} ${words}: ${quoteSome(ids)}`] : [];
  };
  return [...part('lost', 'lost'), ...part('twice', 'repeated')].join('; ');
}

/** The pages on both sides of a slip, the writes until then, an undisturbed page that holds the item, and the picture. */
export function evidenceOfSlip(disturbed: DisturbedWalk, { kind, id, page }: Slip): Evidence {
  const { walk, after, changes } = disturbed;
  const slips = slipsIn(disturbed);
  const lost = slips.filter((slip) => slip.kind === 'lost');
  const gaps = lost.map(
    (slip): Gap => (slip.page === 0 ? { page: 1, side: 'before' } : { page: slip.page, side: 'after' }),
  );
  const marked = [...groupBy(changes, (change) => change.page)].map(([number, some]) => ({
    page: number,
    what: [...groupBy(some, (change) => change.kind)]
      .map(([each, { length }]) => `${length} ${each === 'insert' ? 'inserted' : 'deleted'}`)
      .join(', '),
  }));
  const where = ({ request }: Page): string =>
    disturbed.replica === undefined
      ? ''
      : request.actor === 'replica'
        ? ', from the replica'
        : ', from the main server';
  const [earlier, later] = [kind === 'twice' ? pageOf(walk, id) : walk.pages[page - 1], walk.pages[page]];
  const writes = changes.flatMap(({ write, ...change }) => {
    if (!write || change.page > page) return [];
    const text = write.text ?? { received: `(Your command or function ran for ${quote(change.id)}.)` };
    return [{ label: `the ${change.kind} after page ${change.page}`, request: { ...write, text }, focus: change.id }];
  });
  const before = [
    (earlier && showPage(earlier, kind === 'twice' ? id : earlier.next, where(earlier))) || [],
    writes,
  ].flat();
  return {
    expected: 'each item that stayed, once',
    items: [...naming('lost', idsOf(slips, 'lost')), ...naming('repeated', idsOf(slips, 'twice'))],
    walk: pictureOf(walk, { gaps, changes: marked }, walk),
    proof: [
      ...before.sort((a, b) => a.request.began - b.request.began),
      later && showPage(later, kind === 'twice' ? id : walk.items.at(later.start), where(later)),
      kind === 'lost' ? showPage(pageOf(after, id), id, ' of an undisturbed walk afterwards') : undefined,
    ],
  };
}
