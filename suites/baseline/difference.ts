import { groupsOf } from '../../harness/common/collections.js';
import { canonicalJson, valueAt } from '../../harness/common/json.js';
import { LIMITS } from '../../harness/common/limits.js';
import { clip } from '../../harness/common/text.js';
import type { Comparison, FieldChange } from '../../harness/history/comparison.js';
import { describeGap } from '../../harness/history/gaps.js';
import type { Walk } from '../../harness/history/operations.js';
import { pageAt } from '../../harness/history/walk.js';
import type { Difference } from '../../harness/report/report.js';

/** Where a field moves by itself in this share of the items that differ in it, the others have only happened to repeat. */
const VOLATILE_SHARE = 1 / 3;
/** So many characters are shown around the place at which two long values part. */
const CONTEXT = { before: 40, after: 160 };

/** Leaves out the fields that differ between two of our own walks. A field that is gone has not moved by itself. */
export function lessVolatile(comparison: Comparison, earlier: Walk | undefined): Comparison & { volatile: string[] } {
  const moves = ({ id, field, actual }: FieldChange): boolean => {
    const index = earlier?.items.indexOf(id) ?? -1;
    return index !== -1 && canonicalJson(valueAt(earlier?.contents?.[index], field)) !== canonicalJson(actual);
  };
  const isPresent = ({ expected, actual }: FieldChange): boolean => expected !== undefined && actual !== undefined;
  const excused = new Set(
    groupsOf(comparison.changed, ({ field }) => field).flatMap((changes) => {
      const present = changes.filter(isPresent);
      const isVolatile = present.filter(moves).length >= VOLATILE_SHARE * present.length;
      return changes.filter((change) => moves(change) || (isVolatile && isPresent(change)));
    }),
  );
  const changed = comparison.changed.filter((change) => !excused.has(change));
  return { ...comparison, changed, volatile: [...new Set([...excused].map(({ field }) => field))] };
}

export function differenceOf({ missing, extra, changed }: Comparison, walk: Walk): Difference {
  const listed = <T extends { id: string }>(items: T[]): T[] =>
    items.slice(0, LIMITS.differences).map((item) => ({ ...item, id: clip(item.id, 300) }));
  const pageOf = (index: number): number => pageAt(walk, index).number;
  return {
    counts: { missing: missing.length, extra: extra.length, changed: new Set(changed.map(({ index }) => index)).size },
    missing: listed(missing).map(({ id, gap }) => ({ id, where: describeGap(walk, gap) })),
    extra: listed(extra).map(({ id, index }) => ({ id, page: pageOf(index) })),
    changed: listed(changed).map(({ id, index, field, expected, actual }) => ({
      id,
      page: pageOf(index),
      field,
      ...partsThatDiffer(expected, actual),
    })),
  };
}

export function partsThatDiffer(expected: unknown, actual: unknown): { expected: string; actual: string } {
  const [a, b] = [expected, actual].map((value) => (value === undefined ? 'absent' : canonicalJson(value))) as [
    string,
    string,
  ];
  let place = 0;
  while (place < a.length && a[place] === b[place]) place++;
  const from = Math.max(a.length, b.length) > CONTEXT.before + CONTEXT.after ? Math.max(0, place - CONTEXT.before) : 0;
  const part = (text: string): string => {
    const to = from + CONTEXT.before + CONTEXT.after;
    return `${from > 0 ? '…' : ''}${text.slice(from, to)}${text.length > to ? '…' : ''}`;
  };
  return { expected: part(a), actual: part(b) };
}
