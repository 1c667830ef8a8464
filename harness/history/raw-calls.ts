import { canonicalJson, isObject, parseJson, stringifyJson, valueAt } from '../common/json.js';
import type { ReadCall } from '../paging/paged-list.js';
import type { RawCall } from '../paging/raw-call.js';
import { isCertified } from '../proof/certify.js';
import type { Claim, Wire } from '../proof/claims.js';
import { fieldsOf } from '../schema/document.js';
import type { History } from './history.js';
import type { Request, Walk } from './operations.js';
import { isServed } from './operations.js';

const readCalls = new WeakMap<Request, ReadCall & { raw: RawCall }>();

/** A request of a tool as it crossed the wire, read once more. Undefined if its text was not kept. */
export function readCallOf({ reader }: History, request: Request): (ReadCall & { raw: RawCall }) | undefined {
  const { text, args, began, ended } = request;
  if (readCalls.has(request) || !text || !args || !reader.read || !reader.rawCallOf) return readCalls.get(request);
  const reply = parseJson(text.received);
  const page = isServed(request)
    ? reader.read({ kind: 'result', result: valueAt(reply, 'result') }, request)
    : undefined;
  const call = { args, reply, began, ended, asked: request, items: page?.kind === 'page' ? page.items : [] };
  readCalls.set(request, { ...call, raw: reader.rawCallOf(call) });
  return readCalls.get(request);
}

/** The items of a tool's walk, each in its place. Those of a reply that was not kept are undefined. */
export const itemsOfWalk = (history: History, { pages }: Walk): unknown[] =>
  pages.flatMap(({ request, count }) => readCallOf(history, request)?.items ?? Array(count).fill(undefined));

/** The calls of this query. Opening it may have taken calls of others, with other values or further arguments. */
export function wireOf(history: History): Wire {
  const { tool, position } = history.list;
  const query = fieldsOf(tool?.args ?? {});
  const known = new Set(
    history.requests.flatMap(({ purpose, args }) => (purpose === 'walk' ? Object.keys(args ?? {}) : [])),
  );
  const isOwn = ({ purpose, args = {}, values, actor }: Request): boolean =>
    actor === 'main' &&
    !values &&
    (purpose !== 'opening' ||
      (query.every(({ path, value }) =>
        [undefined, canonicalJson(value)].includes(stringifyJson(valueAt(args, ...path))),
      ) &&
        (position === 'none' || Object.keys(args).every((key) => args[key] === undefined || known.has(key)))));
  const calls = history.requests.filter(isOwn).flatMap((request) => readCallOf(history, request)?.raw ?? []);
  return { calls, definition: tool?.definition };
}

/** What a judge hands in for a failure of a tool: the checker's claim, with requests for calls and an identity for marks. */
export type Charge = Claim<Request, string>;

/** Whether the checker certifies any of the charges. */
export function isAnyCertified(history: History, charges: Charge[]): boolean {
  const wire = wireOf(history);
  return charges.some((charge) => {
    const claim = claimOf(history, charge);
    return claim !== undefined && isCertified(claim, wire);
  });
}

/** Undefined if a reply that it rests on was not kept. */
function claimOf(history: History, charge: Charge): Claim | undefined {
  const requests = Object.values(charge)
    .flat()
    .filter((value): value is Request => isObject(value));
  const rawOf = (request: Request): RawCall | undefined => readCallOf(history, request)?.raw;
  const converted = (key: string, value: unknown): unknown => {
    if (key === 'seenIn') return (value as Request[]).flatMap((request) => rawOf(request) ?? []);
    if (key !== 'item')
      return Array.isArray(value) ? value.map(rawOf) : isObject(value) ? rawOf(value as unknown as Request) : value;
    const holder = requests
      .filter(isServed)
      .find((request) => request.answer.ids.includes(String(value)) && rawOf(request));
    return holder && rawOf(holder)?.items[holder.answer.ids.indexOf(String(value))];
  };
  const entries = Object.entries(charge).flatMap(([key, value]) =>
    value === undefined ? [] : [[key, converted(key, value)] as const],
  );
  return entries.some(([, value]) => [value].flat().includes(undefined))
    ? undefined
    : (Object.fromEntries(entries) as Claim);
}
