import { smallest as least, range } from '../common/collections.js';
import { type JsonObject, valueAt } from '../common/json.js';
import type { Sizes } from '../paging/paged-list.js';
import type { SizeSlot } from './model.js';

export interface SizeRange extends Pick<Sizes, 'smallest' | 'allowed'> {
  /** The most to ask for. The tool may turn out to take less. */
  cap: number;
  /** The size that the user gave. */
  asked?: number;
  byDefault?: number;
}

/** Asked for where the schema has no maximum, or one too large to be meant. */
export const LARGEST = { unstated: 100, ever: 1000 };
/** A result that needs more pages than this at the usual size is walked at a larger one, but still in several pages. */
const COMFORTABLE_PAGES = 6;
const PAGES_IF_RESIZED = 4;

const sizeIn = (value: unknown): number | undefined =>
  /^[1-9]\d{0,8}$/.test(String(value)) ? Number(value) : undefined;

export function sizeRange(slot: SizeSlot | undefined, args: JsonObject): SizeRange {
  if (!slot || slot.endShift !== undefined) return { smallest: 1, cap: LARGEST.unstated };
  const { min = 1, max, step = 1, choices } = slot;
  const [asked, byDefault] = [sizeIn(valueAt(args, ...slot.path)), sizeIn(slot.default)];
  const smallest = Math.max(1, min);
  const cap = Math.max(smallest, Math.min(max ?? Math.max(LARGEST.unstated, byDefault ?? 0), LARGEST.ever));
  const steps = step > 1 ? range(Math.ceil(cap / step)).map((n) => (Math.ceil(smallest / step) + n) * step) : [];
  const listed =
    choices?.flatMap((choice) => sizeIn(choice) ?? []) ?? steps.filter((size, n) => n === 0 || size <= cap);
  const allowed = listed.sort((a, b) => a - b);
  const [first, last = cap] = [allowed[0], allowed.at(-1)];
  return { smallest: first ?? smallest, cap: last, allowed: first ? allowed : undefined, asked, byDefault };
}

/** The size nearest to `wanted` that the schema allows. */
export function nearestSize({ smallest, cap, allowed }: SizeRange, wanted: number): number {
  return least(allowed ?? [], (size) => Math.abs(size - wanted)) ?? Math.min(cap, Math.max(smallest, wanted));
}

export interface FirstPages {
  /** The items on a page of the usual size, and on one of the `largest`. */
  usualCount: number;
  largestCount: number;
  largest: number;
  total?: number;
  goesOn: boolean;
  /** The page of the largest size says that it is the last. */
  endsAtLargest: boolean;
}

/** The size at which a walk has several pages, but not too many. Undefined if that is the tool's own. */
export function sizeToWalkAt(pages: FirstPages): number | undefined {
  const { usualCount, largestCount, largest, total = 0, goesOn, endsAtLargest } = pages;
  const isWhole = largestCount < largest || endsAtLargest;
  const length = isWhole ? largestCount : total >= largest ? total : Number.POSITIVE_INFINITY;
  if (length > COMFORTABLE_PAGES * usualCount && largest > usualCount)
    return Math.min(largest, Math.ceil(length / PAGES_IF_RESIZED));
  // A default page that is longer than any that we ask for may be the whole list.
  if (usualCount > largest) return largest;
  const fitsOnePage = isWhole && largestCount <= usualCount && !goesOn;
  return fitsOnePage && largestCount > 1 ? Math.ceil(largestCount / 3) : undefined;
}
