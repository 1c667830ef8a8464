import { ServerError } from '../errors.js';
import { type JsonObject, valueAt } from '../json.js';
import type { Connection } from '../wire/protocol/connection.js';
import { MODERN } from '../wire/revisions.js';
import { failureOf } from './failure.js';
import type { ListMethod } from './methods.js';
import type { Answer, Failure, Opening, PagedList } from './paged-list.js';
import { readPage } from './read-page.js';

/**
 * A list method as a paged list, asking for its first page in a form that the server takes.
 * Undefined if the server lacks it and may: `resources` does not promise templates.
 */
export async function openMethodList(connection: Connection, shape: ListMethod): Promise<PagedList | undefined> {
  const { method } = shape;
  const send = async (params?: JsonObject): Promise<Answer> => {
    const { reply, exchange } = await connection.request(method, params);
    return reply.kind === 'result'
      ? readPage(reply.result, shape, params?.cursor, exchange)
      : failureOf(reply, exchange);
  };

  const bare: Opening = { form: 'no cursor', fetch: () => send() };
  const openings: Opening[] =
    connection.session.revision === MODERN
      ? [bare]
      : [
          { ...bare, form: 'no params' },
          { form: 'empty params', fetch: () => send({}) },
          {
            form: 'only _meta in its params',
            fetch: () => send({ _meta: { progressToken: `pagecheck-${++tokens}` } }),
          },
        ];

  const failures: Failure[] = [];
  let working: Opening | undefined;
  // One more try than there are forms, so that even a single form survives one mishap.
  for (const opening of [...openings, bare]) {
    const answer = await opening.fetch();
    if (answer.kind === 'page') {
      working = opening;
      break;
    }
    failures.push(answer);
    if (failures.filter(({ kind }) => kind === 'timeout').length === 2) break;
  }

  const last = failures.at(-1);
  if (!working && last) {
    if (last.code === -32601 && shape.key === 'resourceTemplates') return undefined;
    if (!failures.some(({ kind }) => kind === 'refused')) {
      throw new ServerError(`On ${method}, the server ${last.message}.`, last.detail);
    }
  }
  const first = working ?? bare;
  return {
    method,
    openings,
    fetch: (cursor) => (cursor === undefined ? first.fetch() : send({ cursor })),
    identify(item) {
      const id = valueAt(item, shape.identity);
      return typeof id === 'string' ? id : undefined;
    },
  };
}

/** Progress tokens must differ among the requests in flight. */
let tokens = 0;
