import { ServerError } from '../common/errors.js';
import { type JsonObject, valueAt } from '../common/json.js';
import type { Settings } from '../settings/settings.js';
import type { Connection } from '../wire/protocol/connection.js';
import { MODERN } from '../wire/revisions.js';
import { effortFor } from './effort.js';
import { failureOf, NEEDS_INPUT } from './failure.js';
import { LIST_METHODS, type ListMethod } from './methods.js';
import type {
  Failure,
  ListTraits,
  OpenedList,
  PagedList,
  PageExchange,
  PageRequest,
  PageWithItems,
} from './paged-list.js';
import { persist } from './persist.js';
import { pageReader } from './read-page.js';

/** Progress tokens must differ among the requests in flight. */
let tokens = 0;

/** The params of each legal form of a first request, before 2026-07-28. */
const OPENINGS: Record<string, () => JsonObject | undefined> = {
  'no params': () => undefined,
  'empty params': () => ({}),
  'only _meta in its params': () => ({ _meta: { progressToken: `pagecheck-${++tokens}` } }),
};

/**
 * A list method as a paged list, asking for its first page in a form that the server takes.
 * Undefined if the server lacks it and may, or has nothing to ask it about.
 */
export async function openMethodList(connection: Connection, shape: ListMethod): Promise<OpenedList | undefined> {
  const params = shape.needs?.params(await firstItems(connection, shape.needs.method));
  if (shape.needs && !params) return undefined;
  const openings = connection.session.revision === MODERN || params ? [] : Object.keys(OPENINGS);
  const traits = { ...methodTraits(shape, connection.session.capabilities, connection.context.settings), openings };

  const exchanges: PageExchange[] = [];
  const failures: Failure[] = [];
  for (const opening of openings.length > 0 ? openings : [undefined]) {
    const list = methodList(shape, traits, opening, params);
    const answer = await fetchPage(connection, list, { variant: opening }, exchanges);
    if (answer.kind === 'page') return { list, exchanges };
    failures.push(answer);
    if (answer.code === -32601 && shape.isOptional) return undefined;
    if (answer.kind === 'timeout' && failures.length > 1) break;
  }
  const last = failures.at(-1) as Failure;
  if (failures.every(({ code }) => code === undefined)) {
    throw new ServerError(`On ${shape.method}, the server ${last.message}.`, last.detail);
  }
  return { list: methodList(shape, { ...traits, hasServed: false }, undefined, params), exchanges };
}

/** One page of a list that has no history yet. Each try is added to `exchanges`. */
export function fetchPage(
  connection: Connection,
  list: PagedList,
  asked: PageRequest,
  exchanges: PageExchange[] = [],
): Promise<PageWithItems | Failure> {
  const send = async (): Promise<PageWithItems | Failure> => {
    const transmission = await connection.request(list.call(asked));
    exchanges.push({ asked, transmission });
    return list.read(transmission.reply, asked);
  };
  return persist(send, connection.context.settings.signal);
}

async function firstItems(connection: Connection, method: string): Promise<unknown[]> {
  const opened = await openMethodList(connection, LIST_METHODS.find((each) => each.method === method) as ListMethod);
  const last = opened?.exchanges.at(-1);
  const answer = last && opened?.list.read(last.transmission.reply, last.asked);
  return answer?.kind === 'page' ? answer.items : [];
}

export function methodList(
  shape: ListMethod,
  traits: ListTraits,
  usualOpening?: string,
  params?: JsonObject,
): PagedList {
  const readPage = pageReader(shape);
  return {
    traits,
    call: ({ cursor, variant = usualOpening }) => ({
      method: shape.method,
      params: cursor === undefined ? (params ?? OPENINGS[variant ?? '']?.()) : { ...params, cursor },
    }),
    read(reply, { cursor }) {
      if (reply.kind !== 'result') return failureOf(reply);
      return valueAt(reply.result, 'resultType') === 'input_required' ? NEEDS_INPUT : readPage(reply.result, cursor);
    },
    identify(item) {
      const id = valueAt(item, shape.identity);
      return typeof id === 'string' ? id : undefined;
    },
  };
}

export function methodTraits(shape: ListMethod, capabilities: unknown, settings: Settings): ListTraits {
  const topic = shape.method.split('/')[0] as string;
  // The specification ties `resources/list_changed` to the resources alone, not to their templates.
  const isDeclared = !shape.isExtra && !shape.isOptional && valueAt(capabilities, topic, 'listChanged') === true;
  return {
    kind: 'method',
    method: shape.method,
    label: shape.method,
    position: 'cursor',
    unit: 'item',
    openings: [],
    orders: [],
    hasEqualItems: false,
    hasServed: true,
    refusal: { name: 'error -32602', level: shape.mustRefuse ? 'MUST' : 'SHOULD' },
    isCacheable: !shape.isUncached,
    isCore: !shape.isExtra,
    topic: { name: topic, isDeclared },
    effort: effortFor('method', settings),
  };
}
