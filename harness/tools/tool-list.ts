import { valueAt } from '../json.js';
import { contentIdentity } from '../lists/identity.js';
import type { PageAnswer, PagedList } from '../lists/paged-list.js';
import type { ToolCaller, ToolResult } from './caller.js';
import { allFields, type Convention, itemsAt } from './convention.js';
import { dotted } from './names.js';

/** A tool as one more paged list. */
export function toolList(caller: ToolCaller, convention: Convention): PagedList {
  const { name, inputs } = caller;
  const { itemsPath, idPath, markers, origin, sizes, walkSize, hasTwins } = convention;
  const numbered = inputs.style === 'offset' || inputs.style === 'page';

  function identify(item: unknown): string {
    const id = idPath && valueAt(item, ...idPath);
    return typeof id === 'string' || typeof id === 'number' ? String(id) : contentIdentity(item);
  }

  function readPage(result: ToolResult, position: unknown): PageAnswer {
    const items = itemsAt(result.data, itemsPath);
    markers.learn(allFields(result));
    const { next: stated, hasMore, total } = markers.read(result.data, result.meta, position);
    const worked = Number(position ?? origin) + (inputs.style === 'page' ? 1 : items.length);
    const beyond = numbered ? (stated ?? worked) : inputs.style === 'cursor' ? stated : undefined;

    const isAssumed = numbered && hasMore === undefined && !markers.found.next;
    const standsStill = inputs.style === 'offset' && items.length === 0 && stated === undefined;
    const goesOn = isAssumed ? items.length > 0 : (hasMore ?? stated !== undefined) && !standsStill;
    return {
      kind: 'page',
      items,
      ids: items.map(identify),
      next: goesOn ? beyond : undefined,
      nextIs: goesOn && isAssumed ? 'assumed' : undefined,
      flaws: [],
      facts: { total, hasMore, beyond },
      exchange: result.exchange,
    };
  }

  return {
    method: 'tools/call',
    tool: {
      name,
      style: inputs.style,
      sizes,
      hasTwins,
      convention: describe(caller, convention),
      callsToOpen: caller.calls,
    },
    openings: [],
    identify,
    async fetch(cursor, size = walkSize) {
      const position = cursor === undefined && numbered && inputs.position?.required ? origin : cursor;
      const result = await caller.call(position, size);
      return result.kind === 'result' ? readPage(result, position) : result;
    },
  };
}

/** In the words of --tool-paging, so that a wrong guess can be copied and corrected. */
function describe({ inputs }: ToolCaller, { itemsPath, idPath, markers, origin, walkSize }: Convention): string {
  const paths = {
    [inputs.style]: inputs.position?.path,
    size: inputs.size?.path,
    items: itemsPath,
    id: idPath,
    ...markers.found,
  };
  const words = Object.entries(paths).flatMap(([key, path]) => (path ? [`${key}=${dotted(path)}`] : []));
  if (inputs.style === 'page') words.splice(1, 0, `firstPage=${origin}`);
  const remarks = [!idPath && 'items compared whole', walkSize && `walked at size ${walkSize}`].filter(Boolean);
  return [words.join(' '), ...remarks].join('; ');
}
