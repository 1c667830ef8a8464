import { describeDecision } from '../../../harness/inference/describe.js';
import { decide } from '../../../harness/inference/referee/decide.js';
import { Sampler } from '../../../harness/inference/referee/sampler.js';
import { integer, resultOf, rows, text, toolWith } from '../support.js';

export const ROWS = rows(23);
export const limit = { ...integer, minimum: 1, maximum: 50, default: 5 };
export const [CURSOR, OFFSET] = [
  { cursor: text, limit },
  { offset: integer, limit },
];

const MOST_CALLS = 400;

/** `call` gives the body of a result, or undefined to refuse. */
export function senderFor(call) {
  const calls = [];
  async function send({ args }) {
    if (calls.push(JSON.parse(JSON.stringify(args))) > MOST_CALLS) throw new Error('The referee does not stop.');
    const body = call(calls.at(-1), calls.length);
    return body === undefined ? { kind: 'refused', message: 'said no' } : resultOf(body);
  }
  return { send, calls };
}

/** The decision. `said` is its text as the report has it, or else the message of the doubt. */
export async function decided(properties, call, options = {}) {
  const { send, calls } = senderFor(call);
  try {
    const decision = await decide(new Sampler(toolWith(properties, options), send));
    return { ...decision, calls, said: describeDecision(decision) };
  } catch (error) {
    if (error.constructor.name !== 'Doubt' && error.constructor.name !== 'ServerError') throw error;
    return { calls, said: error.message };
  }
}

export const said = async (...tool) => (await decided(...tool)).said;

/** Undefined for a start that is no index. */
export const slice = (start = 0, size = 5, all = ROWS) =>
  Number.isInteger(start) && start >= 0 ? all.slice(start, start + size) : undefined;

/** A page of JSON. `more(end, goesOn)` gives the fields beside the items. */
export function pageAt(start = 0, size = 5, more = () => ({}), all = ROWS) {
  const items = slice(start, size, all);
  return items && { items, ...more(start + items.length, start + size < all.length) };
}

/** Cursors are `at-3`, `at-6` and so on. Any other gives a start that is refused. */
export const startOf = (cursor) => (cursor === undefined ? 0 : Number(/^at-(\d+)$/.exec(cursor)?.[1] ?? -1));
export const cursorAs = (field) => (end, goesOn) => (goesOn ? { [field]: `at-${end}` } : {});
export const indexOfId = (id, all = ROWS) => all.findIndex((row) => String(row.id) === String(id));
export const afterId = (id, all = ROWS) => (id === undefined ? 0 : indexOfId(id, all) + 1 || -1);

export const byOffset =
  (all = ROWS, more = undefined) =>
  (args) =>
    pageAt(args.offset, args.limit, more, all);
export const byCursor =
  (all = ROWS, more = cursorAs('nextCursor')) =>
  (args) =>
    pageAt(startOf(args.cursor), args.limit, more, all);

export const lines = (...parts) =>
  parts
    .flat()
    .filter((line) => typeof line === 'string')
    .join('\n');
