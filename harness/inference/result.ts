import { isObject, type JsonObject, nestsDeeperThan, parseJson, stringifyJson, valueAt } from '../common/json.js';
import { LIMITS } from '../common/limits.js';
import { failureOf, NEEDS_INPUT, toolRefusal } from '../paging/failure.js';
import type { Failure } from '../paging/paged-list.js';
import { type Field, fieldsOf } from '../schema/document.js';
import { nameAt } from '../schema/names.js';
import type { Reply } from '../wire/transports/channel.js';
import { rowsWithCursorIn } from './csv.js';
import { NEXT_NAMES } from './vocabularies.js';

export interface ToolResult {
  kind: 'result';
  /** As the server sent it. */
  whole: unknown;
  /** Its `structuredContent`, or else the JSON in its text. */
  data: unknown;
  /** All of its text, and the part of that which is not JSON. */
  text: string;
  prose: string;
}

/** A result with the size that was asked for, or is the default. */
export interface Sample extends ToolResult {
  size?: number;
}

/** The first page at several sizes. A tool that takes no size gives the same page each time. */
export interface Samples {
  usual: Sample;
  small: Sample;
  large: Sample;
  /** `small`, or a still shorter page where that one holds the whole list. Only such a page is sure to show the way on. */
  partial: Sample;
}

export function resultIn(reply: Reply, isFailureData = false): ToolResult | Failure {
  if (reply.kind !== 'result') return failureOf(reply);
  const { result: whole } = reply;
  const texts = blocksOf(whole).flatMap((block) => {
    const text = valueAt(block, 'text') ?? valueAt(block, 'resource', 'text');
    return typeof text === 'string' ? [text] : [];
  });
  const text = texts.join('\n\n');
  if (valueAt(whole, 'isError') === true) return toolRefusal(text, true);
  if (valueAt(whole, 'resultType') === 'input_required') return NEEDS_INPUT;
  const parts = texts.map(partsOf);
  const data = dataOf(
    whole,
    parts.flatMap(({ json }) => (json === undefined ? [] : [json])),
  );
  if (!isFailureData && isErrorBody(data)) return toolRefusal(text || JSON.stringify(data), false);
  return { kind: 'result', whole, data, text, prose: parts.map(({ prose }) => prose).join('\n') };
}

/** How a result begins, for a message that says that it was not understood. */
export function excerptOf({ whole, text }: ToolResult): string {
  const start = (text.trim() || JSON.stringify(whole) || '').slice(0, 400);
  return `The result begins:\n${start.split('\n').slice(0, 10).join('\n')}`;
}

const PROTOCOL_KEYS = ['content', 'contents', 'structuredContent', 'isError', 'resultType', 'ttlMs', 'cacheScope'];

/** The fields of the JSON, and those that stand beside `content`, as in `_meta`. */
export function allFields({ data, whole }: ToolResult, find = fieldsOf): Field[] {
  const beside = Object.entries(isObject(whole) ? whole : {}).filter(([key]) => !PROTOCOL_KEYS.includes(key));
  return [...find(data), ...find(Object.fromEntries(beside))];
}

export function fieldAt({ data, whole }: ToolResult, path: string[]): unknown {
  const value = valueAt(data, ...path);
  return value === undefined && !PROTOCOL_KEYS.includes(path[0] ?? '') ? valueAt(whole, ...path) : value;
}

/** How much a result holds, in characters. */
export const weightOf = ({ text, data }: ToolResult): number => text.length + (stringifyJson(data) ?? '').length;

export const holdsArray = (data: unknown): boolean => fieldsOf(data).some(({ value }) => Array.isArray(value));

const blocksOf = (result: unknown): unknown[] =>
  [valueAt(result, 'content') ?? valueAt(result, 'contents') ?? []].flat();

function dataOf(result: unknown, blocks: unknown[]): unknown {
  const links = blocksOf(result).filter((block) => valueAt(block, 'type') === 'resource_link');
  // Python's SDK writes a returned list as one block an item.
  const isOneEach = blocks.length > 1 && blocks.every((block) => isObject(block) && sameKeys(block, blocks[0]));
  const merged = blocks.length > 1 && blocks.every(isObject) ? Object.assign({}, ...blocks) : blocks[0];
  const structured = valueAt(result, 'structuredContent');
  const fromText = isOneEach ? blocks : merged;
  const isInText = structured === undefined || (!holdsArray(structured) && holdsArray(fromText));
  const data = isInText ? withFieldsOf(structured, fromText) : withFieldsOf(fromText, structured);
  const blob = blocksOf(result)
    .map((block) => valueAt(block, 'resource', 'blob') ?? valueAt(block, 'blob'))
    .find((value) => typeof value === 'string');
  if (blob !== undefined && !holdsArray(data)) return { ...(isObject(data) && data), blob };
  return links.length > 0 && !holdsArray(data) ? { ...(isObject(data) && data), content: links } : data;
}

/** The form that has the items may lack the way on, and the other may have it. */
function withFieldsOf(other: unknown, main: unknown): unknown {
  if (!isObject(other) || !isObject(main)) return main;
  const lacking = Object.entries(other).filter(
    ([key, value]) => !(key in main) && !holdsArray(value) && isOnward(key, value),
  );
  return lacking.length > 0 ? { ...main, ...Object.fromEntries(lacking) } : main;
}

const isOnward = (key: string, value: unknown): boolean =>
  fieldsOf(value, [key]).some(
    (field) => NEXT_NAMES.cursor.sure.includes(nameAt(field)) && !/\s/.test(String(field.value)),
  );

/** JSON as the whole text, or set in it between sentences or code fences. */
function partsOf(text: string): { json?: unknown; prose: string } {
  const rows = rowsWithCursorIn(text);
  if (rows) return { json: rows, prose: '' };
  const end = Math.max(text.lastIndexOf('}'), text.lastIndexOf(']')) + 1;
  for (const opening of [/^[ \t]*[[{]/m, /(?<=: )(\[\s*\{|\{\s*")/]) {
    const start = text.search(opening);
    const json = start === -1 ? undefined : parseJson(text.slice(start, end));
    // `[41] Title` opens an item with its number.
    const isLabel = /^\s*\[[\d.]+\] *\S/.test(text.slice(start, start + 60));
    if (json !== undefined && !isLabel && !nestsDeeperThan(json, LIMITS.nesting))
      return { json, prose: text.slice(0, start) + text.slice(end) };
  }
  return { prose: text };
}

const sameKeys = (a: JsonObject, b: unknown): boolean => isObject(b) && Object.keys(a).join() === Object.keys(b).join();

export function saysError(data: unknown): boolean {
  if (!isObject(data)) return false;
  const { ok, success, error, errors, object, status } = data;
  return (
    ok === false ||
    success === false ||
    Boolean(error) ||
    (Array.isArray(errors) && errors.length > 0) ||
    [object, status].includes('error') ||
    (typeof status === 'number' && status >= 400 && status < 600)
  );
}

/** Tools that wrap an API often hand its error on as if it were data. */
function isErrorBody(data: unknown): boolean {
  const holdsItems = ({ path, value }: Field): boolean =>
    Array.isArray(value) && value.length > 0 && !/error|detail|message|warning/i.test(path.join());
  // An item that reports a failure of its own, such as a job, is no refusal.
  return saysError(data) && valueAt(data, 'id') === undefined && !fieldsOf(data).some(holdsItems);
}
