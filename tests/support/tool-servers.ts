import { checkInMemory, invalid } from './memory.js';

export const [text, integer] = [{ type: 'string' }, { type: 'integer' }];
export const size = { type: 'integer', minimum: 1, maximum: 50, default: 5 };
export const CURSOR = { cursor: text, limit: size };
export const OFFSET = { offset: integer, limit: size };

export const rowsOf = (amount) =>
  Array.from({ length: amount }, (_, n) => ({ id: n + 1, owner_id: n % 3, title: `Row ${n + 1}` }));
export const ROWS = rowsOf(23);

export const structured = (data) => ({ content: [], structuredContent: data });
export const inText = (...blocks) => ({
  content: blocks.map((block) => ({ type: 'text', text: typeof block === 'string' ? block : JSON.stringify(block) })),
});
/** One text of the lines that are there. */
export const inLines = (...lines) =>
  inText(
    lines
      .flat(2)
      .filter((line) => typeof line === 'string')
      .join('\n'),
  );

export const whole = (value, min) => (Number.isInteger(value) && value >= min ? value : invalid());

export function afterCursor(cursor, limit = 5, rows = ROWS) {
  const start =
    cursor === undefined ? 0 : Number((typeof cursor === 'string' && /^offset:(\d+)$/.exec(cursor)?.[1]) || invalid());
  const more = start + limit < rows.length;
  return {
    rows: rows.slice(start, start + limit),
    more,
    end: `offset:${start + limit}`,
    next: more ? `offset:${start + limit}` : undefined,
  };
}

export const fromOffset = (offset = 0, limit = 5, rows = ROWS) => rows.slice(whole(offset, 0), offset + limit);

export const soundSearch =
  (rows) =>
  ({ cursor, limit }) =>
    structured({ items: afterCursor(cursor, limit, rows).rows, nextCursor: afterCursor(cursor, limit, rows).next });

export const toolNamed = (name, properties, call, definition = {}) => ({
  name,
  inputSchema: { type: 'object', properties },
  annotations: { readOnlyHint: true },
  call,
  ...definition,
});

/** Runs the suite on a server of these tools. `calls` are the parameters of each `tools/call`. */
export async function checkTools(tools, options) {
  const calls = [];
  const server = () => {
    const state = {};
    return {
      'tools/list': (params) => (params?.cursor === undefined ? { tools } : invalid()),
      'tools/call': (params) =>
        calls.push(params) && tools.find(({ name }) => name === params.name).call(params.arguments, state),
    };
  };
  return { ...(await checkInMemory(server, options)), calls };
}

/** Runs the suite on one tool, "search". `calls` are the arguments that it got. */
export async function checkTool(properties, call, { definition = {}, tool = {}, ...options } = {}) {
  const tools = [toolNamed('search', properties, call, definition)];
  const run = await checkTools(tools, { tools: [{ name: 'search', ...tool }], ...options });
  return { ...run, calls: run.calls.map((each) => each.arguments), list: run.lists[0] };
}
