import { groupsOf, smallest } from '../../common/collections.js';
import { valueAt } from '../../common/json.js';
import { isPath, isSearchText } from '../../gate/argument-kinds.js';
import { isSortField } from '../../inference/guessers/orders.js';
import { type Argument, isClockValue, isTime, wordsIn } from '../../schema/arguments.js';
import { wordsOf } from '../../schema/names.js';
import type { Tool } from '../../schema/tool.js';
import { BOUND, inTypeOf, nameOf } from './matching.js';
import { listedValues, toldValues } from './plain.js';
import type { ValuePool } from './pool.js';
import { wordsInProse } from './pool.js';
import type { Scalar, SeenValue } from './seen.js';
import { nounOf, valuesIn } from './seen.js';
import { valuesInLine } from './text.js';

const FILLER = /^(filter|by|with|has|only|in|is|at|on|date|time)$/;
const MOST = { listed: 12, shown: 2, told: 4 };

/** The fields of a tool's own items, each with the values that it has. */
export interface ShownFields {
  items: number;
  fields: [SeenValue, ...SeenValue[]][];
}

export function fieldsShownBy(items: unknown[], pool: ValuePool): ShownFields {
  const seen = items.flatMap((item) => [
    ...valuesIn(item),
    ...valuesInLine(String(valueAt(item, 'text') ?? '').slice(0, 400)),
  ]);
  return { items: items.length, fields: groupsOf(pool.withoutSecrets(seen), ({ words }) => words.join()) };
}

/** The values to try in an optional argument: those that the schema lists, or else those that the items or the description show. */
export function valuesToTry(tool: Tool, argument: Argument, shown: ShownFields, pool: ValuePool): unknown[] {
  const allowed = (values: unknown[], field?: SeenValue): unknown[] =>
    values.filter((value) =>
      pool.mayGo(tool, argument, value, {
        tool: tool.name,
        noun: nounOf(tool.name),
        words: [],
        isListed: true,
        ...field,
      }),
    );
  if (listedValues(argument).length > 0) {
    const isOwn = ([{ words }]: ShownFields['fields'][number]): boolean =>
      words.filter((word) => word !== 'is').join() === wordsIn(argument).join();
    return allowed(listedValues(argument), shown.fields.find(isOwn)?.[0]).slice(0, MOST.listed);
  }
  if (argument.isNeeded) return [];
  const { values = [], field = undefined } = isSortField(argument) ? {} : shownValues(argument, shown);
  return [
    ...allowed(values, field),
    ...toldValues(argument)
      .filter((value) => pool.mayGo(tool, argument, value))
      .slice(0, MOST.told),
  ];
}

/** Values for a filter that leave several items: common ones of the field that it names, a median, or a common word. */
function shownValues(argument: Argument, { items, fields }: ShownFields): { values: unknown[]; field?: SeenValue } {
  // In `created: {gte}`, the field is named by the object.
  const words = wordsIn(argument).every((word) => BOUND.test(word))
    ? argument.path.flatMap(wordsOf)
    : wordsIn(argument);
  const isBound = words.some((word) => BOUND.test(word)) || isTime(argument);
  const wanted = words.filter((word) => !BOUND.test(word) && !FILLER.test(word));
  const { subject = wanted.at(-1), kind } = nameOf(wanted);
  const told = wordsOf(argument.description ?? '');
  const rankOf = ([{ words: own, value }]: [SeenValue, ...SeenValue[]]): number => {
    const isNamed =
      subject !== undefined &&
      own.some((word) => word.startsWith(subject) || (word.length > 3 && subject.startsWith(word)));
    // "The login of the user" is `user.login`.
    if (!isNamed && !isBound && !isSearchText(argument) && own.every((word) => told.includes(word)))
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
  const best = smallest(fitting, (field) => -rankOf(field));
  const values = best?.map(({ value }) => value) ?? [];
  const typed = (chosen: Scalar[]): { values: unknown[]; field?: SeenValue } => ({
    values: chosen.map((value) => inTypeOf(argument, value)),
    field: best?.[0],
  });
  if (isBound)
    return typed(values.sort((a, b) => (a < b ? -1 : 1)).slice(values.length >> 1, (values.length >> 1) + 1));
  const texts = (): string[] => (best ?? fields.flat()).map(({ value }) => String(value));
  const searched = (): string[] =>
    words.includes('prefix') ? texts().map((text) => text.slice(0, 2)) : wordsToSearchFor(texts());
  const candidates = isSearchText(argument) ? searched() : isPath(argument) && words.length > 1 ? [] : values;
  // A value that every item has tells nothing, unless there is no other.
  const groups = groupsOf<Scalar>(candidates, String).sort((a, b) => (b.length % items) - (a.length % items));
  return typed(groups.slice(0, MOST.shown).map(([value]) => value));
}

/** The words of the items' sentences or, where they have none, the words within their names and paths. */
function wordsToSearchFor(texts: string[]): string[] {
  const inProse = texts.flatMap(wordsInProse);
  return inProse.length > 0 ? inProse : texts.flatMap((text) => wordsInProse(text.replace(/[/_.-]/g, ' ')));
}
