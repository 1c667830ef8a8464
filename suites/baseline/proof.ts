import type { BaselineList } from '../../harness/baselines/baseline.js';
import { isObject, stringifyJson } from '../../harness/common/json.js';
import { quote } from '../../harness/common/text.js';
import type { Comparison } from '../../harness/history/comparison.js';
import type { History } from '../../harness/history/history.js';
import type { Walk } from '../../harness/history/operations.js';
import { idsOn, pageAt } from '../../harness/history/walk.js';
import type { Exhibit } from '../../harness/runner/check.js';
import { showPage } from '../exhibits.js';

/** The first item that differs: where the pages have it or lack it, and where the baseline does. */
export function proofOf(
  { identify, terms: { mask } }: History,
  { missing: [missing], extra: [extra], changed: [changed] }: Comparison,
  walk: Walk,
  { items, replies = [] }: BaselineList,
): (Exhibit | undefined)[] {
  const id = (missing ?? extra ?? changed)?.id as string;
  const index = items.findIndex((item) => mask(identify(item) ?? String(item)) === mask(id));
  const item = items[index];
  const reply = replies.find(({ start, count }) => index >= start && index < start + count)?.request;
  const inBaseline: Exhibit = reply
    ? { label: "the baseline server's reply", request: reply, focus: id }
    : { label: 'the item in the baseline', request: stored(item), focus: id };

  if (missing) {
    const { page, side } = missing.gap;
    const [before, after] = [walk.pages[page - 1], side === 'after' ? walk.pages[page] : undefined];
    return [
      showPage(before, before && idsOn(walk, before).at(-1)),
      showPage(after, after && walk.items.at(after.start)),
      inBaseline,
    ];
  }
  const onPage = showPage(pageAt(walk, (extra ?? changed)?.index ?? 0), id) as Exhibit;
  const own = walk.contents?.[changed?.index ?? -1];
  if (extra || !changed || !isObject(item) || !isObject(own))
    return [
      onPage,
      replies[0] && { label: "the baseline server's reply, which lacks it", request: replies[0].request },
    ];

  const { field } = changed;
  const fields = Object.keys(item);
  const next = field in own ? field : fields.slice(fields.indexOf(field)).find((name) => name in own);
  const place = next === undefined ? 'at the end of the item' : `before ${quote(next)}`;
  const absence = field in own ? '' : `, where ${quote(field)} is absent ${place}`;
  return [
    { ...onPage, label: `${onPage.label}${absence}`, field: { item: own, name: next } },
    { ...inBaseline, field: field in item ? { item, name: field } : undefined },
  ];
}

const stored = (item: unknown): Exhibit['request'] => ({ began: 0, ended: 0, text: { received: stringifyJson(item) } });
