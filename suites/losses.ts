import { neighbouringPairs } from '../harness/common/collections.js';
import { LIMITS } from '../harness/common/limits.js';
import { clip } from '../harness/common/text.js';
import { type Gap, placeLost } from '../harness/history/gaps.js';
import type { Walk } from '../harness/history/operations.js';
import { pictureOf } from '../harness/history/picture.js';
import type { ItemGroup, WalkPicture } from '../harness/report/report.js';

/** Names the items that share a fate, if there are any. */
export function naming(what: string, ids: string[]): ItemGroup[] {
  const named = ids.slice(0, LIMITS.differences).map((id) => clip(id, 300));
  return ids.length > 0 ? [{ what, count: ids.length, ids: named }] : [];
}

/** The items of `model` that a walk lacks. One that was not followed to its end shows that only if it keeps the order. */
export function lostFrom(model: Walk, walk: Walk): { id: string; gap: Gap }[] {
  const order = [...new Set(model.items.slice())];
  const indexes = order.map((id) => walk.items.indexOf(id));
  const isInOrder = neighbouringPairs(indexes.filter((index) => index !== -1)).every(([a, b]) => a < b);
  const reached = isInOrder ? indexes.findLastIndex((index) => index !== -1) + 1 : 0;
  const due = walk.ending.kind === 'end' ? order : order.slice(0, reached);
  return placeLost(walk, due, (id) => walk.items.indexOf(id));
}

/** One of two walks that are drawn side by side. */
export const drawn = (label: string, walk: Walk, lost: { gap: Gap }[] = []): WalkPicture => ({
  ...pictureOf(walk, { gaps: lost.map(({ gap }) => gap) }, walk),
  label,
  latency: [],
});
