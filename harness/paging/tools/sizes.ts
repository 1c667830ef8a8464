import type { JsonObject } from '../../json.js';
import { valueAt } from '../../json.js';
import type { Parameter } from './schema.js';
import { boundsOf } from './schema.js';

export interface SizeRange {
  smallest: number;
  /** The most to ask for. The tool may turn out to take less. */
  cap: number;
  /** The size that the user gave, or that we must send because the schema requires one. */
  asked?: number;
  byDefault?: number;
}

/** Asked for where the schema has no maximum, or one too large to be meant. */
const LARGEST = { unstated: 100, ever: 1000 };
const IF_REQUIRED = 10;
/** A result that needs more pages than this at the usual size is walked at a larger one, but still in several pages. */
const COMFORTABLE_PAGES = 10;
const PAGES_IF_RESIZED = 4;

export function sizeRange(size: Parameter | undefined, args: JsonObject): SizeRange {
  const bounds = size ? boundsOf(size) : {};
  const given = size && valueAt(args, ...size.path);
  const smallest = Math.max(1, bounds.min ?? 1);
  const cap = Math.max(smallest, Math.min(bounds.max ?? Math.max(LARGEST.unstated, bounds.default ?? 0), LARGEST.ever));
  const required = size?.required ? Math.min(cap, Math.max(smallest, IF_REQUIRED)) : undefined;
  return { smallest, cap, asked: typeof given === 'number' ? given : required, byDefault: bounds.default };
}

export interface FirstLook {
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
export function sizeToWalkAt(
  { usualCount, largestCount, largest, total = 0, goesOn, endsAtLargest }: FirstLook,
  smallest: number,
): number | undefined {
  const isWhole = largestCount < largest || endsAtLargest;
  const length = isWhole ? largestCount : total >= largest ? total : Number.POSITIVE_INFINITY;
  if (length > COMFORTABLE_PAGES * usualCount && largest > usualCount)
    return Math.min(largest, Math.ceil(length / PAGES_IF_RESIZED));
  const fitsOnePage = isWhole && largestCount <= usualCount && !goesOn;
  return fitsOnePage && largestCount > smallest ? Math.max(smallest, Math.ceil(largestCount / 3)) : undefined;
}
