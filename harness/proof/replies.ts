import { remembered } from '../common/collections.js';
import { isObject, nestsDeeperThan, parseJson, valueAt } from '../common/json.js';
import { LIMITS } from '../common/limits.js';
import type { RawCall } from '../paging/raw-call.js';

/** A value of a reply's JSON, or a line of its text, which has no key. */
export interface Piece {
  key: string;
  /** `key=value`, or the line. Runs of spaces are one. */
  text: string;
  value: unknown;
  /** The element of an array, or the member of a keyed list, that holds it. */
  record?: unknown;
  /** For a line: the text that holds it, and the paragraph. */
  paragraph?: [path: string, index: number];
}

/** A raw reply with nothing guessed. */
export interface RawReply {
  isServed: boolean;
  pieces: Piece[];
  /** The pieces, one to a line. */
  text: string;
  /** The lengths of its arrays, and how many objects it has of each shape. */
  jsonCounts: Map<string, number>;
}

const PROTOCOL_KEYS = ['content', 'contents', 'isError', 'resultType', 'ttlMs', 'cacheScope'];
/** What opens a bullet, a numbered line, a heading, a table row, an element or a labelled line. */
export const LINE_MARK = /^\s*(?:[-*+•·–‣・■-◿|]|#+|\[?\d+[.)\]:\t→]|<[\w:-]+|\p{L}[\p{L} _]{0,24}:)/u;

export const squeezed = (text: string): string => text.replace(/[ \t]+/g, ' ').trim();

export const replyOf = remembered((call: RawCall): RawReply => read(valueAt(call.reply, 'result')));

function read(result: unknown): RawReply {
  const pieces: Piece[] = [];
  const jsonCounts = new Map<string, number>();
  const count = (what: string, amount = 1): unknown => jsonCounts.set(what, (jsonCounts.get(what) ?? 0) + amount);

  function addJson(value: unknown, path: string, key: string, record?: unknown): void {
    if (Array.isArray(value)) {
      count(`${record === undefined ? 'array' : 'nested'} ${path}`, value.length);
      for (const each of value) addJson(each, `${path}.*`, key, isObject(each) ? each : (record ?? [each]));
    } else if (isObject(value)) {
      if (path.includes('.')) count(shapeOf(value, path));
      const isKeyed = record === undefined && areAlike(Object.values(value));
      for (const [name, each] of Object.entries(value)) {
        if (isObject(each)) pieces.push({ key: name, text: name, value: each, record: isKeyed ? each : record });
        addJson(each, `${path}.${name}`, name, isKeyed ? each : record);
      }
    } else if (typeof value === 'string' && value.includes('\n')) addLines(value, path, record);
    else pieces.push({ key, text: squeezed(`${key}=${value}`), value, record });
  }

  function addLines(text: string, path: string, record?: unknown): void {
    if (path !== 'text') count(`nested ${path}`, text.replace(/\n$/, '').split('\n').length);
    for (const [index, lines] of text.split(/\n\s*\n/).entries())
      for (const line of lines.split(/\r?\n/).filter((each) => each.trim() !== ''))
        pieces.push({ key: '', text: squeezed(line), value: line, record, paragraph: [path, index] });
  }

  const blocks = [valueAt(result, 'content') ?? valueAt(result, 'contents') ?? []].flat();
  const parts = blocks.map((block) => partsOf(valueAt(block, 'text') ?? valueAt(block, 'resource', 'text') ?? block));
  const documents = parts.flatMap(({ json }) => (json === undefined ? [] : [json]));
  addJson(documents.length === 1 ? documents[0] : documents, 'json', '');
  addLines(parts.map(({ prose }) => prose).join('\n'), 'text');
  for (const [key, value] of Object.entries(isObject(result) ? result : {}))
    if (!PROTOCOL_KEYS.includes(key)) addJson(value, key, key);
  const isServed = result !== undefined && valueAt(result, 'isError') !== true;
  return { isServed, pieces, text: pieces.map(({ text }) => text).join('\n'), jsonCounts };
}

/** The members of an object that holds its items by their keys. */
const areAlike = (members: unknown[]): boolean =>
  members.length > 1 &&
  members.every(isObject) &&
  new Set(members.map((member) => String(Object.keys(member)))).size === 1;

/** Objects with the same keys are counted together, wherever they stand in one form of the result. */
export const shapeOf = (object: object, path: string): string => `objects ${path.split('.')[0]} ${Object.keys(object)}`;

function partsOf(content: unknown): { json?: unknown; prose: string } {
  if (typeof content !== 'string') return { json: content, prose: '' };
  const start = content.search(/^[ \t]*[[{]|(?<=: )(\[\s*\{|\{\s*")/m);
  const end = Math.max(content.lastIndexOf('}'), content.lastIndexOf(']')) + 1;
  const json = start === -1 ? undefined : parseJson(content.slice(start, end));
  const isLabel = /^\s*\[[\d.]+\] *\S/.test(content.slice(start, start + 60));
  if (json === undefined || isLabel || nestsDeeperThan(json, LIMITS.nesting)) return { prose: content };
  return { json, prose: content.slice(0, start) + content.slice(end) };
}

const WORD_CHARACTER = /[\p{L}\p{N}_]/u;

/** Where the mark stands in the text, and is not part of a longer word or number. */
export function* placesOf(mark: string, text: string): Generator<number, undefined> {
  const joins = (inner = '', outer = ''): boolean => WORD_CHARACTER.test(inner) && WORD_CHARACTER.test(outer);
  for (let at = mark === '' ? -1 : text.indexOf(mark); at !== -1; at = text.indexOf(mark, at + 1))
    if (!joins(mark[0], text[at - 1]) && !joins(mark.at(-1), text[at + mark.length])) yield at;
}

/** The first of them, or -1. */
export const placeOf = (mark: string, text: string): number => placesOf(mark, text).next().value ?? -1;

export const shows = (call: RawCall, mark: string): boolean => placeOf(mark, replyOf(call).text) !== -1;

export const hasNoRecords = (call: RawCall): boolean =>
  replyOf(call).pieces.every(({ record }) => record === undefined);
