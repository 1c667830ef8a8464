import type { ToolOptions } from '../../options.js';
import type { Effort } from '../effort.js';
import type { PagedList, Reading } from '../paged-list.js';
import { resultIn, type ToolCaller, type ToolResult } from './caller.js';
import type { Convention } from './convention.js';
import { identify, itemsAt } from './items.js';
import { allFields } from './markers.js';
import { dotted } from './names.js';

/** A tool as one more paged list. */
export function toolList(
  caller: ToolCaller,
  convention: Convention,
  options: ToolOptions,
  nth: number,
  effort: Effort,
): PagedList {
  const { name, inputs, calls } = caller;
  const { itemsPath, identity, markers, origin, sizes, walkSize, hasTwins } = convention;
  const numbered = inputs.style === 'offset' || inputs.style === 'page';

  function readPage(result: ToolResult, position: unknown): Reading {
    const items = itemsAt(result.data, itemsPath);
    markers.learn(allFields(result));
    const { next: stated, hasMore, total } = markers.read(result, position, origin);
    const here = Number(position ?? origin);
    const worked = here + (inputs.style === 'page' ? 1 : items.length);
    const beyond = numbered ? (stated ?? worked) : inputs.style === 'cursor' ? stated : undefined;

    const isAssumed = numbered && hasMore === undefined && !markers.found.next;
    // Some tools state the next offset or page even after the last item.
    const isSpent =
      numbered && items.length === 0 && (beyond === here || (hasMore === undefined && total !== undefined));
    const goesOn = isAssumed ? items.length > 0 : (hasMore ?? stated !== undefined) && !isSpent;
    return {
      kind: 'page',
      items,
      ids: items.map((item) => identify(identity, item)),
      next: goesOn ? beyond : undefined,
      nextIs: goesOn && isAssumed ? 'assumed' : undefined,
      flaws: [],
      facts: { total, hasMore, beyond },
    };
  }

  const positionOf = (cursor: unknown): unknown =>
    cursor === undefined && numbered && inputs.position?.required ? origin : cursor;
  return {
    traits: {
      kind: 'tool',
      method: 'tools/call',
      label: `tool ${name}`,
      tool: { name, args: options.args, nth, options, convention: describe(caller, convention), callsToOpen: calls },
      position: inputs.style,
      sizes,
      openings: [],
      hasTwins,
      hasServed: true,
      refusal: { name: 'isError: true', level: 'own' },
      isCacheable: false,
      isCore: false,
      effort,
    },
    identify: (item) => identify(identity, item),
    call: ({ cursor, size = walkSize }) => caller.callFor(positionOf(cursor), size ?? undefined),
    read(reply, { cursor }) {
      const result = resultIn(reply);
      return result.kind === 'result' ? readPage(result, positionOf(cursor)) : result;
    },
  };
}

/** In the words of --tool-paging, so that a wrong guess can be copied and corrected. */
function describe({ inputs }: ToolCaller, { itemsPath, identity, markers, origin, walkSize }: Convention): string {
  const paths = {
    [inputs.style]: inputs.position?.path,
    size: inputs.size?.path,
    items: itemsPath,
    id: identity.path,
    ...markers.found,
  };
  const words = Object.entries(paths).flatMap(([key, path]) => (path ? [`${key}=${dotted(path)}`] : []));
  if (inputs.style === 'page') words.splice(1, 0, `firstPage=${origin}`);
  const less = identity.omitted.length > 0 ? `, less ${identity.omitted.join(', ')}` : '';
  const remarks = [!identity.path && `items compared whole${less}`, walkSize && `walked at size ${walkSize}`];
  return [words.join(' '), ...remarks.filter(Boolean)].join('; ');
}
