import { groupsOf, smallest } from '../../common/collections.js';
import { canonicalJson, valueAt } from '../../common/json.js';
import { isPath } from '../../gate/sensitive.js';
import { isSortField } from '../../inference/guessers/orders.js';
import { type Argument, isClockValue, isTime, mayBe, wordsIn } from '../../schema/arguments.js';
import { fieldsOf } from '../../schema/document.js';
import { wordsOf } from '../../schema/names.js';
import { BOUND, inTypeOf, nameOf } from './matching.js';
import { isFreeText, toldValues } from './plain.js';
import { wordsInProse } from './pool.js';
import type { Scalar, SeenValue } from './seen.js';

const FILLER = /^(filter|by|with|has|only|in|is|at|on|date|time)$/;
const MOST = { shown: 2, told: 4 };

/** Values for an optional argument with no enum. A sort key is a field of the items, and one whose values tie shows the most. */
export function unlistedValues(argument: Argument, seen: SeenValue[][], items: unknown[]): unknown[] {
  const told = toldValues(argument).slice(0, MOST.told);
  if (!isSortField(argument)) return [...shownValues(argument, seen), ...told];
  if (told.length > 0 || !mayBe(argument, 'string')) return told;
  const variety = (key: string): number => new Set(items.map((item) => canonicalJson(valueAt(item, key)))).size;
  const keys = fieldsOf(items[0]).flatMap(({ path }) => (path.length === 1 && /^\w+$/.test(path.join()) ? path : []));
  return keys
    .filter((key) => variety(key) > 1)
    .sort((a, b) => variety(a) - variety(b))
    .slice(0, MOST.shown);
}

/** Values for a filter that leave several items: common ones of the field that it names, a median, or a common word. */
function shownValues(argument: Argument, items: SeenValue[][]): unknown[] {
  // In `created: {gte}`, the field is named by the object.
  const words = wordsIn(argument).every((word) => BOUND.test(word))
    ? argument.path.flatMap(wordsOf)
    : wordsIn(argument);
  const isBound = words.some((word) => BOUND.test(word)) || isTime(argument);
  const wanted = words.filter((word) => !BOUND.test(word) && !FILLER.test(word));
  const { subject = wanted.at(-1), kind } = nameOf(wanted);
  const told = wordsOf(argument.description ?? '');
  const fields = groupsOf(items.flat(), (seen) => seen.words.join());
  const rankOf = ([{ words: own, value }]: [SeenValue, ...SeenValue[]]): number => {
    const isNamed =
      subject !== undefined &&
      own.some((word) => word.startsWith(subject) || (word.length > 3 && subject.startsWith(word)));
    // "The login of the user" is `user.login`.
    if (!isNamed && !isBound && !isFreeText(argument) && own.every((word) => told.includes(word)))
      return own.length > 1 ? 1 : Number(own.length === 1 && !nameOf(own).kind) / 2;
    if (!isNamed)
      return isBound &&
        isClockValue(value) &&
        (isTime(argument) || subject === undefined || argument.types.includes('string'))
        ? 1
        : 0;
    return 2 + Number(own.join() === wanted.join()) * 2 + Number(kind ? own.includes(kind) : !own.includes('id'));
  };
  const fitting = fields.filter((field) => rankOf(field) > 0 && inTypeOf(argument, field[0].value) !== undefined);
  const values = smallest(fitting, (field) => -rankOf(field))?.map(({ value }) => value) ?? [];
  const typed = (chosen: Scalar[]): unknown[] => chosen.map((value) => inTypeOf(argument, value));
  if (isBound)
    return typed(values.sort((a, b) => (a < b ? -1 : 1)).slice(values.length >> 1, (values.length >> 1) + 1));
  const texts = (values.length > 0 ? values : items.flat().map(({ value }) => value)).map(String);
  const candidates = isFreeText(argument)
    ? words.includes('prefix')
      ? texts.map((text) => text.slice(0, 2))
      : wordsToSearchFor(texts)
    : isPath(argument) && words.length > 1
      ? []
      : values;
  // A value that every item has tells nothing, unless there is no other.
  const groups = groupsOf<Scalar>(candidates, String).sort(
    (a, b) => (b.length % items.length) - (a.length % items.length),
  );
  return typed(groups.slice(0, MOST.shown).map(([value]) => value));
}

/** The words of the items' sentences or, where they have none, the words within their names and paths. */
function wordsToSearchFor(texts: string[]): string[] {
  const inProse = texts.flatMap(wordsInProse);
  return inProse.length > 0 ? inProse : texts.flatMap((text) => wordsInProse(text.replace(/[/_.-]/g, ' ')));
}
