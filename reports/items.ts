import type { CheckResult, ItemGroup } from '../harness/report/report.js';
import { type ChangedItem, changedItems, pageRanges } from './difference.js';
import { grouped } from './grouped.js';
import { atLeast, printable, someOf } from './text.js';

const MOST = { groups: 25, fields: 10 };

/** Every item that a finding is about, by what became of it. */
export function itemGroupsOf({ difference, items = [] }: CheckResult): (ItemGroup & { changes?: ChangedItem[] })[] {
  if (!difference) return items;
  return (['missing', 'extra', 'changed'] as const).flatMap((kind) => {
    const entries: Entry[] = kind === 'changed' ? changedItems(difference) : difference[kind];
    const groups = grouped(entries, describe);
    const named = (some: Entry[]): Omit<ItemGroup, 'what'> => ({ count: some.length, ids: some.map(({ id }) => id) });
    const rows = groups.slice(0, MOST.groups).map((alike) => ({
      ...named(alike),
      what: `${kind} ${describe(alike[0])}${pageRanges(alike.flatMap(({ page }) => page ?? []))}`,
      changes: kind === 'changed' ? (alike as ChangedItem[]) : undefined,
    }));
    const others = { ...named(groups.slice(MOST.groups).flat()), what: `${kind} in other places` };
    const unnamed = { count: difference.counts[kind] - entries.length, ids: [], what: `more ${kind}, only counted` };
    return [...rows, others, unnamed].filter(({ count }) => count > 0);
  });
}

type Entry = Partial<ChangedItem> & { id: string; where?: string };

function describe({ where = '', fields = [] }: Entry): string {
  const names = fields.map(({ field }) => field);
  return names.length > 0 ? `in ${someOf(names, MOST.fields)}, ` : where;
}

/** "22 repeated; at least 12 lost". */
export const itemCounts = ({ items = [] }: CheckResult): string =>
  items.map(({ what, count, isLowerBound }) => `${atLeast(count, isLowerBound)} ${what}`).join('; ');

export function itemLines(result: CheckResult, most = Number.POSITIVE_INFINITY): string[] {
  return itemGroupsOf(result).map(({ what, count, isLowerBound, ids }) => {
    const names = ids.slice(0, most).map((id) => JSON.stringify(id));
    const rest =
      names.length > 0 && names.length < count ? ` and ${atLeast(count - names.length, isLowerBound)} more` : '';
    return printable(
      `${atLeast(count, isLowerBound)} ${what}${names.length > 0 ? ': ' : ''}${names.join(', ')}${rest}`,
    );
  });
}
