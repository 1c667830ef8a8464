import { ServerError } from '../../errors.js';
import { stringsIn, valueAt } from '../../json.js';
import type { ToolPaging } from '../../options.js';
import type { Sizes } from '../paged-list.js';
import type { ToolCaller, ToolResult } from './caller.js';
import { type Field, fieldsOf, fieldsPromised } from './document.js';
import { type Identity, identify, inferIdentity, inferItemsPath, itemsAt } from './items.js';
import { allFields, Markers } from './markers.js';
import { dotted, undecided, undotted } from './names.js';
import { originByTrial, statedOrigin } from './origin.js';
import { largestPage, sizeRange, sizeToWalkAt } from './sizes.js';

/** How one tool pages. */
export interface Convention {
  itemsPath: string[];
  identity: Identity;
  markers: Markers;
  /** The offset or page number of the first page. */
  origin: number;
  sizes?: Sizes;
  /** The size to send in an ordinary walk. Undefined leaves it to the tool. */
  walkSize?: number;
  hasTwins: boolean;
}

/** Works the convention out from the schemas and a few first results. */
export async function inferConvention(
  caller: ToolCaller,
  outputSchema: unknown,
  paging: ToolPaging,
): Promise<Convention> {
  const { name, inputs } = caller;
  const { smallest, cap, asked, byDefault } = sizeRange(caller);
  const origin = statedOrigin(caller, paging);
  const start = inputs.position?.required && inputs.style !== 'cursor' ? (origin ?? 1) : undefined;
  const first = await caller.call(start, asked);
  if (first.kind !== 'result') {
    throw new ServerError(
      `On the first call of ${name}, the server ${first.message}.`,
      'Does it need other --tool-args?',
    );
  }

  const promised = fieldsPromised(outputSchema);
  const itemsPath = itemsPathOf(name, first, promised, paging);
  const itemsOf = ({ data }: ToolResult): unknown[] => itemsAt(data, itemsPath);
  const markers = new Markers(name, inputs, paging, itemsPath);
  markers.learn(allFields(first));

  const usualCount = itemsOf(first).length;
  const largest = inputs.size && (await largestPage(caller, start, cap, Math.max(smallest, usualCount)));
  const many = itemsOf(largest?.result ?? first);
  const { total, next } = markers.read(first);
  const look = largest && {
    usualCount,
    largestCount: many.length,
    largest: largest.size,
    total,
    goesOn: next !== undefined,
  };
  const walkSize = asked ?? (look && sizeToWalkAt(look, smallest));

  // Only a page with more after it is sure to show its cursor.
  const split = walkSize !== undefined && walkSize < usualCount ? await caller.call(start, walkSize) : undefined;
  const sample = split?.kind === 'result' ? split : first;
  markers.learn(allFields(sample));
  markers.learn(promised);
  requireWayOn(caller, markers, sample, itemsOf(sample).length < many.length);

  const isWhole = largest !== undefined && many.length < largest.size;
  const identity = paging.id
    ? givenIdentity(name, paging.id, many)
    : inferIdentity(many, itemsOf(first), itemsPath, isWhole);
  const idsOf = (items: unknown[]): string[] => items.map((item) => identify(identity, item));
  const usual = Math.max(smallest, asked ?? byDefault ?? usualCount);
  return {
    itemsPath,
    identity,
    markers,
    origin: origin ?? (await originByTrial(caller, asked, first, (result) => idsOf(itemsOf(result))[0])),
    sizes: largest && {
      smallest,
      largest: largest.size,
      usual: Math.min(usual, largest.size),
      optional: !inputs.size?.required,
    },
    walkSize,
    hasTwins: !identity.path && new Set(idsOf(many)).size < many.length,
  };
}

function itemsPathOf(tool: string, first: ToolResult, promised: Field[], { items }: ToolPaging): string[] {
  const shown = fieldsOf(first.data);
  if (!items) return inferItemsPath(tool, shown.some(({ value }) => Array.isArray(value)) ? shown : promised);
  const path = undotted(items);
  if (path.length === 0 || Array.isArray(valueAt(first.data, ...path))) return path;
  throw new ServerError(`The result of ${tool} has no array at "${items}".`, first.excerpt);
}

function givenIdentity(tool: string, id: string, items: unknown[]): Identity {
  const path = undotted(id);
  if (items.every((item) => valueAt(item, ...path) !== undefined)) return { path, omitted: [] };
  throw new ServerError(`Not every item of ${tool} has the field "${id}".`);
}

/** A cursor under a name that we do not know must not be reported as a missing one. */
function requireWayOn(
  { name, inputs, args }: ToolCaller,
  markers: Markers,
  sample: ToolResult,
  isPartial: boolean,
): void {
  const { hasMore, total } = markers.read(sample);
  const [mistyped] = markers.mistyped(sample).filter((marker) => marker === 'total' || isPartial || hasMore);
  if (mistyped) {
    throw new ServerError(
      `The result of ${name} has nothing at "${dotted(markers.found[mistyped] ?? [])}".`,
      sample.excerpt,
    );
  }
  if (inputs.style === 'none') {
    if (!markers.found.next && (inputs.size || hasMore !== undefined || total !== undefined)) return;
    const doubt = 'it takes no cursor, offset or page number under a name that we know';
    throw undecided(name, doubt, [
      ['cursor', 'NAME'],
      ['offset', 'NAME'],
      ['page', 'NAME'],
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
