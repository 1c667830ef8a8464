import { describeGap, placeLost } from '../history/gaps.js';
import type { Gap } from '../history/picture.js';
import { pageAt, type Walk } from '../history/walk.js';
import { canonicalJson, isObject, type JsonObject } from '../json.js';
import type { Difference } from '../report.js';
import type { Subject } from '../runner/subject.js';
import { clip } from '../text.js';
import { sleep } from '../time.js';
import type { BaselineList } from './baseline.js';

export interface Comparison {
  walk: Walk;
  difference: Difference;
  gaps: Gap[];
  reordered: boolean;
  /** Fields that were left out, since the server changes them between requests. */
  volatile: string[];
}

const LISTED = 50;
const SUSPECTS_KEPT = 10_000;
/** Long enough for a clock that counts in seconds to move. */
const CLOCK_TICK_MS = 1050;

/** Walks the list, holding each item against the baseline's. Both sides are masked, as a saved baseline is. */
export async function compareWithBaseline(list: Subject, baseline: BaselineList, like: Walk): Promise<Comparison> {
  const { mask } = list;
  const expected = new Map(baseline.items.map((item) => [mask(list.identify(item) ?? String(item)), item]));
  // The field exists only in 2025-11-25, so SDKs drop it in other revisions.
  const ignored = new Set(baseline.protocolVersion === list.revision ? [] : ['execution']);
  const positions = new Map<string, number>();
  const suspects = new Map<string, JsonObject>();
  const changedFields = (id: string, item: JsonObject): string[] => {
    const original = expected.get(id);
    // An item that holds only its identity says nothing about the other fields.
    if (!isObject(original) || Object.keys(original).length === 1) return [];
    const differs = (field: string): boolean =>
      mask(canonicalJson(original[field])) !== mask(canonicalJson(item[field]));
    return [...new Set([...Object.keys(original), ...Object.keys(item)])].filter(
      (field) => !ignored.has(field) && differs(field),
    );
  };

  let position = 0;
  const walk = await list.walk({
    like,
    onPage: ({ ids, items }) =>
      items.forEach((item, n) => {
        const id = mask(ids[n] as string);
        if (!positions.has(id)) positions.set(id, position);
        position++;
        if (suspects.size < SUSPECTS_KEPT && isObject(item) && changedFields(id, item).length > 0)
          suspects.set(id, item);
      }),
  });

  const volatile = suspects.size > 0 ? await volatileFields(list, walk, suspects) : [];
  for (const field of volatile) ignored.add(field);
  const pageOf = (id: string): number => pageAt(walk, positions.get(id) ?? 0).number;
  const show = (value: unknown): string => (value === undefined ? 'absent' : clip(mask(canonicalJson(value)), 200));
  const changed = [...suspects].flatMap(([id, item]) =>
    changedFields(id, item)
      .slice(0, 1)
      .map((field) => ({
        id,
        page: pageOf(id),
        field,
        expected: show((expected.get(id) as JsonObject)[field]),
        actual: show(item[field]),
      })),
  );
  const missing = placeLost(walk, expected.keys(), (id) => positions.get(id) ?? -1);
  const extra = [...positions.keys()].filter((id) => !expected.has(id));
  const shared = [...expected.keys()].flatMap((id) => positions.get(id) ?? []);

  const difference: Difference = {
    counts: { missing: missing.length, extra: extra.length, changed: changed.length },
    missing: missing.slice(0, LISTED).map(({ id, gap }) => ({ id: clip(id, 300), where: describeGap(walk, gap) })),
    extra: extra.slice(0, LISTED).map((id) => ({ id: clip(id, 300), page: pageOf(id) })),
    changed: changed.slice(0, LISTED).map((change) => ({ ...change, id: clip(change.id, 300) })),
  };
  const reordered = shared.some((index, n) => n > 0 && index < (shared[n - 1] as number));
  return { walk, difference, gaps: missing.map(({ gap }) => gap), reordered, volatile };
}

/** Reads the suspect items again, later and from a new process, to see which fields move by themselves. */
async function volatileFields(list: Subject, like: Walk, suspects: Map<string, JsonObject>): Promise<string[]> {
  const since = performance.now();
  await list.alone();
  await list.restart();
  await sleep(Math.max(0, since + CLOCK_TICK_MS - performance.now()), list.settings.signal);
  const volatile = new Set<string>();
  await list.walk({
    like,
    onPage: ({ ids, items }) =>
      items.forEach((item, n) => {
        const earlier = suspects.get(list.mask(ids[n] as string));
        if (!earlier || !isObject(item)) return;
        for (const [field, value] of Object.entries(earlier)) {
          if (field in item && canonicalJson(value) !== canonicalJson(item[field])) volatile.add(field);
        }
      }),
  });
  return [...volatile];
}
