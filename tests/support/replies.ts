import { marksOf } from '../../harness/inference/read/marks.js';

const IDENTITY = { identity: { path: ['id'], omitted: [] } };
const ARGUMENTS = { cursor: { type: 'string' }, limit: { type: 'integer' } };

export const asText = (body) => ({
  content: [{ type: 'text', text: typeof body === 'string' ? body : JSON.stringify(body) }],
});

/**
 * The last step of a tool's story. It gives each request the arguments and the raw reply that its answer stands for.
 * A page may say what stands `beside` its items, or give its whole `result`.
 */
export const replies =
  (fieldsOf = (_id) => ({})) =>
  ({ history }) => {
    const { list, reader, requests } = history;
    const position = list.position === 'none' ? undefined : list.position;
    const itemsOf = ({ answer }) => answer.ids.map((id) => ({ id, ...fieldsOf(id) }));
    const resultOf = (request) => {
      const { kind, next, facts, beside, result, text } = request.answer;
      if (kind !== 'page') return { ...asText(text), isError: true };
      const signs = { nextCursor: next, total: facts.total, hasMore: facts.hasMore };
      return result ?? asText({ items: itemsOf(request), ...signs, ...beside });
    };
    for (const request of requests) {
      const values = (request.values ?? []).map(([[name], value]) => [name, value]);
      request.args = { [position ?? 'cursor']: request.cursor, limit: request.size, ...Object.fromEntries(values) };
      request.text = { sent: {}, received: JSON.stringify({ result: resultOf(request) }) };
    }
    list.tool = { definition: { inputSchema: { properties: ARGUMENTS } }, positions: { first: 0 }, ...list.tool };
    reader.read = (_reply, request) => ({ kind: 'page', items: itemsOf(request) });
    reader.rawCallOf = ({ asked, items, ...raw }) => ({
      ...raw,
      positionPath: position && [position],
      sizePath: ['limit'],
      size: asked.size,
      items: items.map((item) => marksOf(IDENTITY, item)),
    });
  };

/** The first page of a call with no size, which has so many characters in each form. */
export const unsized = (ids, { facts = {}, shown = { content: 100 }, ...more } = {}) => ({
  ids,
  facts: { shown, ...facts },
  ...more,
});
