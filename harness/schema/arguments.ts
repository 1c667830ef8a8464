import { isObject, type JsonObject, valueAt } from '../common/json.js';
import { normalise, wordsOf } from './names.js';
import { type PlainSchema, plainFormsOf } from './schema.js';

/** One argument of a tool, at the top or inside an object. */
export interface Argument extends Omit<PlainSchema, 'properties' | 'required' | 'items'> {
  path: string[];
  /** Its last key, as `normalise` spells it. */
  name: string;
  /** The object that holds it requires it. */
  isRequired: boolean;
  /** Every call needs it, since all the objects around it are required too. */
  isNeeded: boolean;
  hasProperties: boolean;
  /** The tool's own description, which may be all that tells what the argument is. */
  toolDescription?: string;
  /** For an array: what each element is. */
  element?: Pick<PlainSchema, 'types' | 'choices'>;
}

const DEEPEST = 3;
const MOST_ARGUMENTS = 1000;
/** So many characters of a description are read. */
export const LONGEST_READ = { tool: 20_000, argument: 1000 };

/** The outer ones come first. */
export function argumentsOf(inputSchema: unknown, toolDescription?: string): Argument[] {
  const plain = plainFormsOf(inputSchema);
  const found: Argument[] = [];
  const entries = entriesIn(toolDescription);
  const objects = [{ schema: plain(inputSchema), path: [] as string[], isNeeded: true }];
  for (const outer of objects) {
    for (const [key, property] of Object.entries(outer.schema.properties ?? {})) {
      if (found.length === MOST_ARGUMENTS) return found;
      const schema = plain(property);
      const { properties, required, items, ...rest } = schema;
      const isRequired = outer.schema.required?.includes(key) === true;
      const place = { path: [...outer.path, key], isNeeded: outer.isNeeded && isRequired };
      const element = items ? { types: plain(items).types, choices: plain(items).choices } : undefined;
      const description = (rest.description ?? entries.get(key))?.slice(0, LONGEST_READ.argument);
      found.push({
        ...rest,
        ...place,
        description,
        toolDescription,
        name: normalise(key),
        isRequired,
        hasProperties: Boolean(properties),
        element,
      });
      if (place.path.length < DEEPEST) objects.push({ schema, ...place });
    }
  }
  return found;
}

/** Python's SDK leaves a docstring whole, so its `name: text` and `:param name: text` lines describe the arguments. */
function entriesIn(docstring = ''): Map<string, string> {
  const entries = docstring.matchAll(/^[ \t]*(?:[-*] |:param )?(\w+)(?: \([^)\n]*\))?: +(.+)/gm);
  return new Map([...entries].reverse().map(([, name = '', text = '']) => [name, text]));
}

/** An argument of no stated type may have any. */
export const mayBe = ({ types }: Pick<Argument, 'types'>, ...wanted: string[]): boolean =>
  types.length === 0 || types.some((type) => wanted.includes(type));

export const mayBeNumber = (argument: Pick<Argument, 'types'>): boolean => mayBe(argument, 'integer', 'number');

export const wordsIn = ({ path }: Pick<Argument, 'path'>): string[] => wordsOf(path.at(-1) ?? '');

const TIME_NAME = /^(date|time|timestamp|datetime|ts|epoch|year|month|day|hour|tz|timezone|utc|timeout)$/;
const TIME_WORDS = /\b(dates?|time ?(stamp|zone)?s?|ISO[ -]?8601|epoch|UTC|(milli)?seconds|minutes|hours)\b/i;
const PAGING_WORDS = /cursor|pagina|\bskip|\bpages?\b|\b(index|id) of\b/i;

/** An argument that is a time, or a span of it, is a filter whatever its name. */
export function isTime(argument: Argument): boolean {
  const { format = '', description = '' } = argument;
  const isDescribedSo =
    TIME_WORDS.test(description) && !PAGING_WORDS.test(description) && wordsIn(argument).at(-1) !== 'id';
  return /date|time/.test(format) || isDescribedSo || wordsIn(argument).some((word) => TIME_NAME.test(word));
}

/** A date, or the seconds or milliseconds since 1970. */
export const isClockValue = (value: unknown): boolean => /^(\d{4}-\d\d-\d\d|1\d{9}(\d{3}|\.\d+)?$)/.test(String(value));

/** A copy with the value at the path. Undefined takes the value away. */
export function withValue(object: JsonObject, [key = '', ...rest]: string[], value: unknown): JsonObject {
  const inner = valueAt(object, key);
  // An object that is not there is not made only to lack a value.
  if (value === undefined && rest.length > 0 && !isObject(inner)) return object;
  return { ...object, [key]: rest.length === 0 ? value : withValue(isObject(inner) ? inner : {}, rest, value) };
}

/** Some schemas take their numbers only as strings. */
export const inOwnType = (argument: Pick<Argument, 'types'>, value: unknown): unknown =>
  typeof value === 'number' && !mayBeNumber(argument) ? String(value) : value;
