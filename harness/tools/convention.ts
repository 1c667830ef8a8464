import { ServerError } from '../errors.js';
import { canonicalJson, stringsIn, valueAt } from '../json.js';
import type { ToolTraits } from '../lists/paged-list.js';
import type { ToolPaging } from '../options.js';
import type { ToolCaller, ToolResult } from './caller.js';
import { type Field, fieldsOf, fieldsPromised } from './document.js';
import { boundsOf } from './inputs.js';
import { dotted, undecided, undotted } from './names.js';
import { inferIdPath, inferItemsPath, Markers } from './outputs.js';

/** How one tool pages. */
export interface Convention {
  itemsPath: string[];
  /** Undefined: an item's identity is the whole of it. */
  idPath?: string[];
  markers: Markers;
  /** The offset or page number of the first page. */
  origin: number;
  sizes?: ToolTraits['sizes'];
  /** The size to send in an ordinary walk. Undefined leaves it to the tool. */
  walkSize?: number;
  hasTwins: boolean;
}

/** Asked for where the schema has no maximum, or one too large to be meant. */
const LARGEST = { unstated: 100, ever: 1000 };
/** A result that needs more pages than this at the usual size is walked at the largest. */
const COMFORTABLE_PAGES = 10;

export const allFields = ({ data, meta }: ToolResult): Field[] => [...fieldsOf(data), ...fieldsOf(meta, ['_meta'])];

export function itemsAt(data: unknown, path: string[]): unknown[] {
  const value = valueAt(data, ...path);
  // A result of one block an item is a bare object when it has one item.
  return Array.isArray(value) ? value : path.length === 0 && value !== undefined ? [value] : [];
}

/** Works the convention out from the schemas and a few first results. */
export async function inferConvention(
  caller: ToolCaller,
  outputSchema: unknown,
  paging: ToolPaging,
): Promise<Convention> {
  const { name, inputs } = caller;
  const bounds = inputs.size ? boundsOf(inputs.size) : {};
  const given = inputs.size && valueAt(caller.args, ...inputs.size.path);
  const smallest = Math.max(1, bounds.min ?? 1);
  const cap = Math.max(smallest, Math.min(bounds.max ?? Math.max(LARGEST.unstated, bounds.default ?? 0), LARGEST.ever));
  const askedSize =
    typeof given === 'number' ? given : inputs.size?.required ? Math.min(cap, Math.max(smallest, 10)) : undefined;
  const statedOrigin = originFromSchema(caller, paging);
  const start = inputs.position?.required && inputs.style !== 'cursor' ? (statedOrigin ?? 1) : undefined;

  const first = await caller.call(start, askedSize);
  if (first.kind !== 'result')
    throw new ServerError(
      `On the first call of ${name}, the server ${first.message}.`,
      'Does it need other --tool-args?',
    );
  const promised = fieldsPromised(outputSchema);
  const shown = fieldsOf(first.data);
  const itemsPath = paging.items
    ? undotted(paging.items)
    : inferItemsPath(name, shown.some(({ value }) => Array.isArray(value)) ? shown : promised);
  if (paging.items && itemsPath.length > 0 && !Array.isArray(valueAt(first.data, ...itemsPath))) {
    throw new ServerError(`The result of ${name} has no array at "${paging.items}".`, first.exchange.response);
  }
  const markers = new Markers(name, inputs.style, paging, itemsPath);
  markers.learn(allFields(first));
  const firstItems = itemsAt(first.data, itemsPath);

  const largest = inputs.size && (await largestPage(caller, start, cap, Math.max(smallest, firstItems.length)));
  const manyItems = largest ? itemsAt(largest.result.data, itemsPath) : firstItems;
  const idPath = paging.id ? undotted(paging.id) : inferIdPath(manyItems, itemsPath);
  if (paging.id && manyItems.some((item) => valueAt(item, ...undotted(paging.id ?? '')) === undefined)) {
    throw new ServerError(`Not every item of ${name} has the field "${paging.id}".`);
  }

  let walkSize = askedSize;
  let sample = first;
  if (largest && askedSize === undefined) {
    const total = markers.read(first.data, first.meta, undefined).total ?? 0;
    const length =
      manyItems.length < largest.size ? manyItems.length : total >= largest.size ? total : Number.POSITIVE_INFINITY;
    const isLong = length > COMFORTABLE_PAGES * firstItems.length;
    // A result that fits one page is split in three, or nothing would be exercised.
    const fitsOnePage =
      manyItems.length <= firstItems.length && manyItems.length < largest.size && manyItems.length > smallest;
    if (isLong && largest.size > firstItems.length) walkSize = largest.size;
    else if (fitsOnePage && !markers.read(first.data, first.meta, undefined).next)
      walkSize = Math.max(smallest, Math.ceil(manyItems.length / 3));
    const split =
      walkSize !== undefined && walkSize < firstItems.length ? await caller.call(start, walkSize) : undefined;
    if (split?.kind === 'result') sample = split;
  }
  markers.learn(allFields(sample));
  markers.learn(promised);
  requireWayOn(caller, markers, sample, itemsAt(sample.data, itemsPath).length < manyItems.length);

  const usual = Math.max(smallest, askedSize ?? bounds.default ?? firstItems.length);
  return {
    itemsPath,
    idPath,
    markers,
    origin: statedOrigin ?? (await originByTrial(caller, askedSize, firstItems, itemsPath)),
    sizes: largest && { smallest, largest: largest.size, usual: Math.min(usual, largest.size) },
    walkSize,
    hasTwins: !idPath && new Set(manyItems.map(canonicalJson)).size < manyItems.length,
  };
}

/** A tool may refuse sizes that its schema does not rule out. */
async function largestPage(
  caller: ToolCaller,
  start: unknown,
  cap: number,
  floor: number,
): Promise<{ size: number; result: ToolResult } | undefined> {
  for (let size = cap; ; size = Math.max(floor, size >> 1)) {
    const result = await caller.call(start, size);
    if (result.kind === 'result') return { size, result };
    if (size <= floor || result.kind !== 'refused') return undefined;
  }
}

function originFromSchema({ inputs: { style, position } }: ToolCaller, paging: ToolPaging): number | undefined {
  if (!position || style === 'cursor') return 0;
  const bounds = boundsOf(position);
  const isOrigin = (value: number | undefined): boolean => value === 0 || value === 1;
  if (style === 'offset') return bounds.min === 1 ? 1 : 0;
  return paging.firstPage ?? [bounds.default, bounds.min].find(isOrigin);
}

/** Whichever page number gives what no page number gives is the first. Many tools take 0 for 1. */
async function originByTrial(
  caller: ToolCaller,
  size: number | undefined,
  firstItems: unknown[],
  itemsPath: string[],
): Promise<number> {
  const idPath = inferIdPath(firstItems, itemsPath) ?? [];
  const head = (items: unknown[]): string => canonicalJson(valueAt(items[0], ...idPath));
  const gives = async (page: number): Promise<string | undefined> => {
    const result = await caller.call(page, size);
    return result.kind === 'result' && itemsAt(result.data, itemsPath).length > 0
      ? head(itemsAt(result.data, itemsPath))
      : undefined;
  };
  if (firstItems.length === 0) return 1;
  const [zero, one] = [await gives(0), await gives(1)];
  if (caller.inputs.position?.required) return zero === undefined || zero === one ? 1 : 0;
  if (one === head(firstItems)) return 1;
  if (zero === head(firstItems)) return 0;
  throw undecided(caller.name, 'neither page 0 nor page 1 is its first page', [
    ['firstPage', '0'],
    ['firstPage', '1'],
  ]);
}

/** A cursor under a name that we do not know must not be reported as a missing one. */
function requireWayOn(
  { name, inputs, args }: ToolCaller,
  markers: Markers,
  sample: ToolResult,
  isPartial: boolean,
): void {
  const { hasMore, total } = markers.read(sample.data, sample.meta, undefined);
  if (inputs.style === 'none' && !inputs.size && hasMore === undefined && total === undefined && !markers.found.next) {
    throw undecided(name, 'it takes no cursor, offset or page number that we know', [
      ['cursor', 'NAME'],
      ['offset', 'NAME'],
      ['page', 'NAME'],
    ]);
  }
  if (inputs.style === 'none' && markers.found.next) {
    throw undecided(name, `it gives ${dotted(markers.found.next)}, but takes no cursor that we know`, [
      ['cursor', 'NAME'],
    ]);
  }
  if (inputs.style !== 'cursor' || markers.found.next || !(isPartial || hasMore)) return;
  const echoes = stringsIn(args);
  const unexplained = allFields(sample).filter(
    ({ value }) => typeof value === 'string' && /^\S+$/.test(value) && !echoes.includes(value),
  );
  const takesKey = /after$/i.test(inputs.position?.path.at(-1) ?? '');
  if (unexplained.length === 0 && !takesKey) return;
  const paths = takesKey ? ['PATH'] : unexplained.map(({ path }) => dotted(path));
  throw undecided(
    name,
    'its result goes on, but has no cursor under a name that we know',
    paths.map((path) => ['next', path]),
  );
}
