import { isObject, stringsIn } from '../../common/json.js';
import { fieldsOf } from '../../schema/document.js';
import { dotted } from '../../schema/names.js';
import { GROUP } from '../forms/json.js';
import type { PagingModel } from '../model.js';
import { identify } from './identify.js';

const MOST_FIELDS = 30;

/**
 * The strings by which the checker can look for an item in a raw reply: `key=value` as in JSON, and bare values and
 * lines as in a text. The one that identifies it comes first.
 */
export function marksOf({ identity }: Pick<PagingModel, 'identity'>, item: unknown): string[] {
  const surest = dotted(identity.path ?? identity.namedBy?.[0] ?? []);
  const fields = (isObject(item) ? fieldsOf(item) : [item].flat().map((value) => ({ path: [], value })))
    .filter(({ path }) => dotted(path) === surest || !(identity.omitted.includes(path[0] ?? '') || path[0] === GROUP))
    .sort((a, b) => Number(dotted(b.path) === surest) - Number(dotted(a.path) === surest))
    .slice(0, MOST_FIELDS);
  const marks = fields.flatMap(({ path, value }) => {
    const key = path.at(-1);
    const texts = [value].flat().flatMap((each) => (isObject(each) ? stringsIn(each) : String(each).split('\n')));
    return texts
      .slice(0, 3)
      .flatMap((text) => [...(key && key !== GROUP ? [`${key}=${text}`] : []), text, ...partsOf(text)]);
  });
  // What is left of a line without its age is the same on every page.
  const lasting = identity.path ? [] : identify(identity, item).split('…').slice(0, -1).slice(0, 1);
  return [...new Set([...lasting, ...marks].map((mark) => mark.replace(/[ \t]+/g, ' ').trim()))].filter(Boolean);
}

/** A line whose number was only its place has a "#" there. */
const partsOf = (line: string): string[] =>
  line.includes('#') ? line.split('#').filter(({ length }) => length > 8) : [];
