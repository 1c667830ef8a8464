import { isCertified } from '../../harness/proof/certify.js';
import { asText } from '../support/replies.js';

let clock = 0;

export const item = (letter) => [`id=${letter}`];
export const rows = (letters, fields = {}) => [...letters].map((id) => ({ id, ...fields }));

/** A call after all those that were written before it. `read` is what the reader made of it. */
export function call(args, body, read = {}) {
  const position = ['cursor', 'offset', 'page', 'after_id'].find((name) => name in args);
  const result = body.content ? body : asText(body);
  const about = { positionPath: position && [position], sizePath: ['limit'], size: args.limit, items: [] };
  return { args, reply: { result }, began: ++clock, ended: ++clock, ...about, ...read };
}

/** A page of JSON whose items are these letters, and which the reader has read well. */
export const page = (args, letters, beside = {}, fields = {}) =>
  call(args, { items: rows(letters, fields), ...beside }, { items: [...letters].map(item) });

export const refused = (args) => call(args, { ...asText('Invalid position'), isError: true });

/** A walk such as "ab cd", in which each page names the cursor of the next. */
export const byCursor = (pages, args = {}, beside = {}) =>
  pages.split(' ').map((letters, n, all) => {
    const nextCursor = n < all.length - 1 ? `tok${n + 1}` : undefined;
    return page({ cursor: n > 0 ? `tok${n}` : undefined, ...args }, letters, { nextCursor, ...beside });
  });

/** A walk at offsets that we chose. */
export const byOffset = (pages, offsets, limit) =>
  pages.split(' ').map((letters, n) => page({ offset: offsets[n], limit }, letters));

export const taking = (...names) => ({
  inputSchema: { type: 'object', properties: Object.fromEntries(names.map((name) => [name, {}])) },
});

/** Whether the claim is certified on a wire of its own calls and the `others`. */
export function holds(claim, { others = [], definition = taking('cursor', 'offset', 'limit') } = {}) {
  const calls = [...new Set([...Object.values(claim).flat(), ...others])].filter((each) => each?.args);
  return isCertified(claim, { calls: calls.sort((a, b) => a.began - b.began), definition });
}

export const wireOf = (calls, properties = {}) => ({ calls, definition: { inputSchema: { properties } } });

/** A page of text. The reader takes these lines for its items, or else the lines that hold one word. */
export const textPage = (args, text, read = text.split('\n').filter((line) => /^(- )?\w+$/.test(line))) =>
  call(args, text, { positionPath: ['offset'], items: read.map((line) => [line]) });
