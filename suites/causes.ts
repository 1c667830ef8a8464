import { neighbouringPairs } from '../harness/common/collections.js';
import { canonicalJson, valueAt } from '../harness/common/json.js';
import { count, digits } from '../harness/common/text.js';
import { lostFrom } from '../harness/history/gaps.js';
import type { History } from '../harness/history/history.js';
import type { Page, Walk } from '../harness/history/operations.js';
import { itemsOfWalk } from '../harness/history/raw-calls.js';
import { longestPage } from '../harness/history/walk.js';
import type { ListTraits } from '../harness/paging/paged-list.js';
import type { Evidence, Outcome } from '../harness/runner/check.js';
import { fieldsOf } from '../harness/schema/document.js';
import { dotted } from '../harness/schema/names.js';

// What the lost items share, and the fix that follows from it. With no such sign there is no guess.

export interface Cause extends Pick<Evidence, 'advice' | 'tellingField'> {
  /** A sentence for the finding. */
  remark: string;
}

/** Two walks of one query, of which one lacks items. `items` are those of the other. */
interface Loss {
  lacking: Walk;
  holding: Walk;
  items: unknown[];
  /** The places of the lost items among them. */
  places: number[];
}

export function causeOfLoss(history: History, lacking: Walk, holding: Walk): Cause | undefined {
  if (!history.list.tool || history.list.unit !== 'item') return undefined;
  const places = lostFrom(holding, lacking).map(({ id }) => holding.items.indexOf(id));
  const loss = { lacking, holding, items: itemsOfWalk(history, holding), places };
  const byPlace = history.list.position === 'cursor' ? pageNumberInCursor(loss) : fixedStride(loss);
  return (
    byPlace ??
    (places.length === 0
      ? undefined
      : (nullKey(loss) ?? tie(loss, history.walks) ?? shortPage(loss, history.list) ?? cap(loss)))
  );
}

/** Each page starts where it would if all before it had been of its size, and some were not. */
function pageNumberInCursor({ lacking: { pages, items }, holding }: Loss): Cause | undefined {
  const filled = pages.filter((page) => page.count > 0 && holding.items.has(items.at(page.start) as string));
  const startOf = (page: Page): number => holding.items.indexOf(items.at(page.start) as string);
  const isByNumber = filled.every((page) => startOf(page) === (page.number - 1) * (page.request.size ?? Number.NaN));
  if (
    !isByNumber ||
    new Set(filled.map(({ request }) => request.size)).size < 2 ||
    filled.every((page) => startOf(page) === page.start)
  )
    return undefined;
  return {
    remark: 'Each page starts at its number times its size, so the cursor holds a page number.',
    advice:
      'A page number means something only at one size. Put an offset or the last key into the cursor, or keep the size in it.',
  };
}

/** Each page starts the same number of items after the one before, and that is not its size. */
function fixedStride({ lacking: { pages, items }, holding }: Loss): Cause | undefined {
  const starts = pages
    .filter((page) => page.count > 0)
    .map((page) => holding.items.indexOf(items.at(page.start) as string))
    .filter((start) => start !== -1);
  const [, stride = 0] = starts;
  const isFixed =
    starts.length > 2 &&
    starts.every((start, n) => start === n * stride) &&
    Math.abs(stride - (pages[0]?.count ?? 0)) > 1;
  return isFixed && pages[1]?.cursor !== pages[0]?.count
    ? {
        remark: `Each page starts ${count(stride, 'item')} after the one before, whatever it holds.`,
        advice: 'Work the start of a page out from the size that was asked for, and not from the default size.',
      }
    : undefined;
}

function nullKey({ items, places, lacking }: Loss): Cause | undefined {
  const isNullAt =
    (path: string[]) =>
    (item: unknown): boolean =>
      (valueAt(item, ...path) ?? null) === null;
  const delivered = items.filter((_, n) => !places.includes(n)).slice(lacking.pages[0]?.count);
  const { path } =
    fieldsOf(items.find((_, n) => !places.includes(n))).find(
      (field) =>
        places.every((n) => isNullAt(field.path)(items[n])) &&
        delivered.filter(isNullAt(field.path)).length < Math.min(delivered.length / 2, longestPage(lacking)),
    ) ?? {};
  return path && places.length > 1
    ? {
        remark: `All of them have null for ${dotted(path)}.`,
        advice: `No comparison with a cursor is true of null. Sort and compare ${dotted(path)} with a stand-in for null, and then by a unique key.`,
        tellingField: path,
      }
    : undefined;
}

/** The lost items are just those that share a value with the last item of a page, in a field by which the list is sorted. */
function tie({ lacking, holding, items, places }: Loss, walks: Walk[]): Cause | undefined {
  const isTieIn = (path: string[]): boolean => {
    const values = items.map((item) => canonicalJson(valueAt(item, ...path)));
    const runs = 1 + neighbouringPairs(values).filter(([a, b]) => a !== b).length;
    const endsRun = (n: number): boolean => places.includes(n + 1) || values[n + 1] !== values[n];
    // A cursor that has once gone on in the middle of a tie does not lose ties.
    const survivesTie = soundBoundariesOf(lacking, holding).some((n) => values[n] === values[n - 1]);
    return (
      !survivesTie &&
      runs > 1 &&
      runs === new Set(values).size &&
      places.every((n) => values[n] === values[n - 1] && endsRun(n))
    );
  };
  const path = fieldsOf(items[places[0] as number])
    .map((field) => field.path)
    .find(isTieIn);
  // A tool that skips an item at every boundary may meet a tie there by chance.
  const isChance =
    places.length < 3 &&
    !places.some((n) => places.includes(n + 1)) &&
    [lacking, ...walks].every((walk) => soundBoundariesOf(walk, holding).length === 0);
  return path && !isChance
    ? {
        remark: `Each has the same ${dotted(path)} as the item that ends the page before it.`,
        advice: `Items that tie in ${dotted(path)} are lost where a page ends between them. Sort by ${dotted(path)} and then by a unique key, and put both into the cursor.`,
        tellingField: path,
      }
    : undefined;
}

/** The places in `holding` at which a page of the walk starts just after the one before. */
function soundBoundariesOf({ pages, items }: Walk, holding: Walk): number[] {
  const placeOf = (index: number): number => holding.items.indexOf(items.at(index) as string);
  return pages
    .slice(1)
    .filter(({ start, count }) => count > 0 && placeOf(start) > 0 && placeOf(start) === placeOf(start - 1) + 1)
    .map(({ start }) => placeOf(start));
}

/** Every loss follows a page with fewer items than were asked for. */
function shortPage({ lacking, holding }: Loss, { sizes }: ListTraits): Cause | undefined {
  const isShort = ({ count, request }: Page): boolean =>
    count < (request.size ?? (sizes?.isWalkedAtDefault ? sizes.usual : longestPage(lacking)));
  const gaps = lostFrom(holding, lacking).map(({ gap }) => gap);
  return gaps.every(
    ({ page, side }) => side === 'after' && page < lacking.pages.length && isShort(lacking.pages[page - 1] as Page),
  )
    ? {
        remark: 'Each loss follows a page that is shorter than was asked.',
        advice:
          'The page is filtered or trimmed after it is cut. Do that first, or go on from the last item that you really sent.',
      }
    : undefined;
}

function cap({ lacking, places }: Loss): Cause | undefined {
  const { length } = lacking.items;
  return lacking.pages.length > 1 && /^(10|20|25|5)0+$/.test(String(length)) && places.every((n) => n >= length)
    ? {
        remark: `The walk ends after exactly ${digits(length)}.`,
        advice: 'Page in the query to the source, and not over a capped result.',
      }
    : undefined;
}

/** The evidence with what the cause adds to it. */
export function withCause(outcome: Outcome, cause: Cause | undefined): Outcome {
  return cause
    ? {
        ...outcome,
        message: `${outcome.message} ${cause.remark}`,
        advice: cause.advice,
        tellingField: cause.tellingField,
      }
    : outcome;
}
