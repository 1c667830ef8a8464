import { isSearchText } from '../../gate/argument-kinds.js';
import { OUR_WORDS } from '../../gate/value-rules.js';
import type { Argument } from '../../schema/arguments.js';
import { isTime, mayBe, mayBeNumber, wordsIn } from '../../schema/arguments.js';
import { describedValues } from '../../schema/described-values.js';
import type { Tool } from '../../schema/tool.js';
import { inTypeOf, nameOf } from './matching.js';
import type { ValuePool } from './pool.js';

const WORDS_BEFORE_LETTERS = 10;
const MOST_WORDS = 30;

/** The values that the schema itself lists: those of an enum, or true and false. The gate has the last word on each. */
export function listedValues({ choices, element, types }: Argument): unknown[] {
  if (types.join() === 'boolean') return [false, true];
  return choices ?? element?.choices?.map((choice) => [choice]) ?? [];
}

/** The values that the description names. They are less sure than an enum's, so the items' own come first. */
export const toldValues = (argument: Argument): unknown[] =>
  isTime(argument) || !mayBe(argument, 'string', 'array')
    ? []
    : describedValues(argument).map((value) => inTypeOf(argument, value));

/** What may be sent for a required argument that no other tool lists. Empty if nothing may. */
export function plainValuesFor(tool: Tool, argument: Argument, pool: ValuePool): unknown[] {
  const allowed = (values: unknown[], giver?: string): unknown[] =>
    values.filter((value) =>
      pool.mayGo(tool, argument, value, giver === undefined ? undefined : { tool: giver, words: [], noun: '' }),
    );
  if (listedValues(argument).length > 0) return allowed(listedValues(argument));
  const { examples = [] } = argument;
  if (isTime(argument)) return allowed([...examples, ...timesFor(argument)]);
  if (!isSearchText(argument)) {
    const isCount =
      examples.length === 0 && !nameOf(wordsIn(argument)).kind && argument.types.length > 0 && mayBeNumber(argument);
    return allowed(isCount ? [Math.max(1, argument.min ?? 1)] : [...examples, ...toldValues(argument)]);
  }
  const typed = (texts: string[]): unknown[] => texts.slice(0, MOST_WORDS).map((text) => inTypeOf(argument, text));
  const words = [
    ...allowed(typed(pool.wordsOf(tool.name).slice(0, 3)), tool.name),
    ...allowed(typed(pool.wordsOf()), ''),
  ];
  return [...allowed(examples), ...words.toSpliced(WORDS_BEFORE_LETTERS, 0, ...typed(OUR_WORDS.common))];
}

/** A span that holds all that a server may have. */
function timesFor(argument: Argument): unknown[] {
  const isEnd = wordsIn(argument).some((word) => /^(end|to|until|before|max|latest)$/.test(word));
  const time = new Date(Date.UTC(isEnd ? 2037 : 2000, 0));
  if (!mayBe(argument, 'string')) return [time.getTime() / 1000, time.getTime()];
  const [instant, day] = [time.toISOString().replace('.000', ''), time.toISOString().slice(0, 10)];
  return argument.format === 'date-time' ? [instant] : argument.format === 'date' ? [day] : [day, instant];
}
