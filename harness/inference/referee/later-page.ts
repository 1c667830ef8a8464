import { canonicalJson, isObject, valueAt } from '../../common/json.js';
import { fieldsOf } from '../../schema/document.js';
import { dotted, named } from '../../schema/names.js';
import type { ArgumentValues } from '../../schema/tool.js';
import { arraysOf, type JsonShape } from '../forms/json.js';
import { sortValuesOf } from '../guessers/orders.js';
import { allFields, type Sample } from '../result.js';
import { TOTAL_NAMES } from '../vocabularies.js';
import type { Sampler } from './sampler.js';
import { positionsAfter } from './text-samples.js';

// What a later page, or one in another order, shows about the arrays that hold the items.

const MOST_ORDERS = 4;

const itemsOn = ({ paths }: JsonShape, page: Sample | undefined): string[] =>
  arraysOf(paths, page?.data)
    .flat()
    .map((item) => canonicalJson(valueAt(item, 'id') ?? item));

const fieldNamesAt = (path: string[], page: Sample | undefined): string | undefined => {
  const [item] = arraysOf([path], page?.data).flat();
  return isObject(item) ? Object.keys(item).join() : undefined;
};

/** An array beside the items that is empty on the first page is theirs too, if the next has such items in it. */
export async function withLateArrays(sampler: Sampler, first: Sample, layout: JsonShape): Promise<JsonShape> {
  const [path = []] = layout.paths;
  const fields = fieldNamesAt(path, first);
  const empty = fieldsOf(first.data)
    .filter(({ value }) => Array.isArray(value) && value.length === 0)
    .map((field) => field.path)
    .filter((other) => dotted(other.slice(0, -1)) === dotted(path.slice(0, -1)));
  if (empty.length === 0 || fields === undefined || layout.isEachSized) return layout;
  for (const position of positionsAfter(sampler, first, itemsOn(layout, first).length)) {
    const later = await sampler.page(position, first.size);
    const late = empty.filter((other) => fieldNamesAt(other, later) === fields);
    const widened = { ...layout, paths: [...layout.paths, ...late] };
    const [early, together] = [itemsOn(layout, first), itemsOn(widened, later)];
    // Related items, such as parents, come on top of a page or come twice.
    const sharesPage =
      together.length <= early.length && new Set([...early, ...together]).size === early.length + together.length;
    if (late.length > 0 && sharesPage) return widened;
  }
  return layout;
}

/** An offset counts all these items if the last of them goes just as it passes their number. */
async function isCountedByOffset(sampler: Sampler, first: Sample, layout: JsonShape): Promise<boolean> {
  const { position } = sampler.inputs;
  if (position?.style !== 'offset') return false;
  const early = itemsOn(layout, first);
  const leftAfter = async (skipped: number): Promise<number> => {
    const page = await sampler.page(position.origin + skipped, sampler.range.asked);
    return itemsOn(layout, page).filter((item) => early.includes(item)).length;
  };
  return (await leftAfter(early.length - 1)) === 1 && (await leftAfter(early.length)) === 0;
}

/**
 * With no size to count by, the items are what an offset of one moves by one, or what two pages have equally many of,
 * or what the total counts. Null if there is no later page.
 */
export async function byLaterPage(
  sampler: Sampler,
  first: Sample,
  layouts: JsonShape[],
): Promise<JsonShape | undefined | null> {
  const isOffset = sampler.inputs.position?.style === 'offset';
  const differsOn = (page: Sample | undefined, layout: JsonShape): boolean =>
    itemsOn(layout, page).join() !== itemsOn(layout, first).join();
  let later: Sample | undefined;
  for (const position of positionsAfter(sampler, first, 1)) {
    const page = later ?? (await sampler.page(position, sampler.range.asked));
    later = layouts.some((layout) => itemsOn(layout, page).length > 0 && differsOn(page, layout)) ? page : undefined;
  }
  const totals = named(allFields(first), TOTAL_NAMES.sure).map(({ value }) => value);
  const holds = (layout: JsonShape): boolean => {
    const [early, late] = [itemsOn(layout, first), itemsOn(layout, later)];
    const gone = early.filter((item) => !late.includes(item));
    if (isOffset && later)
      return gone.length === 1 && late.length <= early.length && (layout.paths.length > 1 || late[0] === early[1]);
    return (
      (gone.length === early.length && late.length === early.length) || totals.includes(early.length + late.length)
    );
  };
  // Arrays that page together each have some of the items, so their union comes before any one of them.
  const changing = ({ paths }: JsonShape): boolean => paths.every((path) => differsOn(later, { paths: [path] }));
  const holding = layouts.filter(holds);
  const union = holding.find(({ paths }) => paths.length > 1);
  if (union && (changing(union) || (await isCountedByOffset(sampler, first, union)))) return union;
  // One array may be as long on two pages by chance, so it is not preferred to a changing one with items like its own.
  const hasTwin = (layout: JsonShape): boolean =>
    layouts.some(
      (other) => other !== layout && other.paths.length === 1 && changing(other) && formOf(other) === formOf(layout),
    );
  const formOf = ({ paths: [path = []] }: JsonShape): string => fieldNamesAt(path, first) ?? dotted(path);
  return holding.find((layout) => isOffset || !later || !hasTwin(layout)) ?? (later ? undefined : null);
}

/** The first of the layouts under which a list of one page has the same items in each order. */
export async function byOtherOrder(
  sampler: Sampler,
  first: Sample,
  layouts: JsonShape[],
): Promise<JsonShape | undefined> {
  const { tool, range } = sampler;
  const sorts = tool.arguments.flatMap((argument) =>
    sortValuesOf(argument).map((value): ArgumentValues => [[argument.path, value]]),
  );
  const pages: Sample[] = [];
  for (const values of tool.allowsTrials ? sorts.slice(0, MOST_ORDERS) : []) {
    const page = await sampler.withArguments(values).page(undefined, range.asked);
    if (page) pages.push(page);
  }
  const setOn = (layout: JsonShape, page: Sample): string => itemsOn(layout, page).sort().join();
  return layouts.find((layout) => pages.every((page) => setOn(layout, page) === setOn(layout, first)));
}
