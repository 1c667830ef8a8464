import { valueAt } from '../../common/json.js';
import { isAddress, isPath } from '../../gate/sensitive.js';
import { type Argument, isTime, mayBe, mayBeNumber, wordsIn } from '../../schema/arguments.js';
import type { Tool } from '../../schema/tool.js';
import { describedValues } from './described.js';
import { inTypeOf, nameOf } from './matching.js';
import type { ValuePool } from './pool.js';

const TEXT_WORD =
  /^(query|q|search|text|keyword|term|pattern|phrase|word|needle|contain|like|match|substring|prefix|regex|grep|question|topic)$/;
const TEXT_TOLD =
  /\b(search|keywords?|free[- ]text|substring|full[- ]text|(text|words?|terms?) to|this (text|word|string))\b/i;
/** An argument with such a word would make even a reading tool do something, or give no items. */
const NOT_TO_VARY =
  /^(delete|remove|clear|purge|reset|mark|ack|consume|drain|write|save|update|create|force|refresh|sync|rebuild|reindex|confirm|dry|wait|watch|follow|stream|count|random|shuffle|sample)$/;
const LETTERS = ['e', 'a'];
const WORDS_BEFORE_LETTERS = 10;
const MOST_WORDS = 30;

export const isFreeText = (argument: Argument): boolean =>
  !argument.choices &&
  mayBe(argument, 'string', 'array') &&
  !isPath(argument) &&
  !isTime(argument) &&
  (wordsIn(argument).some((word) => TEXT_WORD.test(word)) ||
    (!nameOf(wordsIn(argument)).kind && TEXT_TOLD.test(argument.description ?? '')));

/** What such a tool is sent may leave the machine, so it gets no prose that another tool has shown. */
export const isOpenWorld = (tool: Tool): boolean => valueAt(tool.definition, 'annotations', 'openWorldHint') === true;

const isSafeToSend = (name: unknown): boolean =>
  !wordsIn({ path: [String(name)] }).some((word) => NOT_TO_VARY.test(word));

/** The values that the schema itself lists: those of an enum, or true and false. */
export function listedValues(argument: Argument): unknown[] {
  const { choices, element, types, path } = argument;
  if (types.join() === 'boolean') return isSafeToSend(path.at(-1)) ? [true, false] : [];
  return (choices ?? element?.choices?.map((choice) => [choice]) ?? []).filter(isSafeToSend);
}

/** The values that the description names. They are less sure than an enum's, so the items' own come first. */
export const toldValues = (argument: Argument): unknown[] =>
  isPath(argument) || isTime(argument) || !mayBe(argument, 'string', 'array')
    ? []
    : describedValues(argument)
        .filter(isSafeToSend)
        .map((value) => inTypeOf(argument, value))
        .filter((value) => value !== undefined);

/** What can be sent for a required argument that no other tool lists. Empty if nothing can. */
export function plainValuesFor(tool: Tool, argument: Argument, pool: ValuePool): unknown[] {
  if (argument.types.join() === 'boolean') return [false, ...listedValues(argument).filter(Boolean)];
  if (argument.choices ?? argument.element?.choices) return listedValues(argument);
  if (isPath(argument)) return [];
  const examples = (argument.examples ?? []).filter((example) => !isAddress(example));
  if (isTime(argument)) return [...examples, ...timesFor(argument)];
  if (!isFreeText(argument))
    return examples.length > 0 || nameOf(wordsIn(argument)).kind || !argument.types.length || !mayBeNumber(argument)
      ? [...examples, ...toldValues(argument)]
      : [Math.max(1, argument.min ?? 1)];

  const words = [...new Set([...pool.wordsOf(tool.name).slice(0, 3), ...(isOpenWorld(tool) ? [] : pool.wordsOf())])];
  const texts = words.slice(0, MOST_WORDS).toSpliced(WORDS_BEFORE_LETTERS, 0, ...LETTERS);
  return [...examples, ...texts.map((text) => inTypeOf(argument, text))];
}

/** A span that holds all that a server may have. */
function timesFor(argument: Argument): unknown[] {
  const isEnd = wordsIn(argument).some((word) => /^(end|to|until|before|max|latest)$/.test(word));
  const time = new Date(Date.UTC(isEnd ? 2037 : 2000, 0));
  if (!mayBe(argument, 'string')) return [time.getTime() / 1000, time.getTime()];
  const [instant, day] = [time.toISOString().replace('.000', ''), time.toISOString().slice(0, 10)];
  return argument.format === 'date-time' ? [instant] : argument.format === 'date' ? [day] : [day, instant];
}
