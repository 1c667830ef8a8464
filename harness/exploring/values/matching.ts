import { ID_WORDS, isPath, PATH_WORD } from '../../gate/argument-kinds.js';
import { isSameThing } from '../../gate/value-rules.js';
import { type Argument, mayBe, mayBeNumber, wordsIn } from '../../schema/arguments.js';
import { wordsOf } from '../../schema/names.js';
import type { Tool } from '../../schema/tool.js';
import { nounOf, type Scalar, type SeenValue } from './seen.js';

export const BOUND =
  /^(after|before|since|until|from|to|min|max|start|end|gte?|lte?|newer|older|newest|oldest|earliest|latest|than)$/;

/** How well a value fits an argument. One below `likely` is not sent. */
export const FIT = { sameName: 100, sameThing: 90, likely: 50 };

/** "queue" and "id" for `queue_id`. */
interface Name {
  subject?: string;
  kind?: string;
}

/** What an argument asks for. */
export interface Need extends Name {
  argument: Argument;
  words: string[];
  /** The words of its description. */
  told: Set<string>;
}

export function nameOf(words: string[]): Name {
  const kind = ID_WORDS.includes(words.at(-1) ?? '') ? words.at(-1) : undefined;
  return { kind, subject: words.findLast((word) => !ID_WORDS.includes(word) && word !== 'or') };
}

/** `thread_ts` names one message, where `start_ts` bounds a span. */
export const isStampOfThing = (argument: Argument): boolean =>
  /^(ts|timestamp)$/.test(wordsIn(argument).at(-1) ?? '') && !wordsIn(argument).some((word) => BOUND.test(word));

export function needOf(tool: Tool, argument: Argument): Need {
  const words = wordsIn(argument);
  const name = nameOf(words);
  const told = wordsOf(argument.description ?? '');
  // A bare `id` is that of the thing which the tool's name speaks of, and which it does not itself list.
  const others = wordsOf(tool.name).filter(
    (word) => word !== nounOf(tool.name) && nounOf(word) !== '' && word.length > 2,
  );
  const subject = name.subject ?? others.at(-1) ?? nounOf(tool.name);
  return {
    argument,
    words,
    subject,
    kind: isPath(argument) ? 'path' : name.kind,
    told: new Set(name.subject ? told : [...told, ...wordsOf(tool.name)]),
  };
}

/** `noun` is what the value's item is, and `source` the tool that gave it. */
export function fitOf(
  need: Need,
  { words, isContext }: Omit<SeenValue, 'value'>,
  noun: string,
  source: string,
): number {
  const own = nameOf(words);
  const subject = own.subject ?? noun;
  // Among several names of one thing, the description tells which is meant.
  const preference = own.kind === undefined ? 0 : (need.told.has(own.kind) ? 6 : 0) - ID_WORDS.indexOf(own.kind) / 4;
  const tweak = isContext ? -1 : 0;
  if (need.kind === 'path') {
    if (PATH_WORD.test(words.at(-1) ?? '')) return FIT.sameThing + tweak + Number(isSameThing(need.subject, subject));
    // A `folder` may be asked for by its id, but a `path` only by its name.
    const mayBeId = !/path|name|dir|cwd|root/.test(need.words.at(-1) ?? '');
    const isListed = isSameThing(need.subject, subject) || PATH_WORD.test(subject);
    if (!isListed || !(mayBeId || own.kind === undefined || own.kind === 'name')) return 0;
    if (!isSameThing(need.subject, subject)) return FIT.likely + 20 + tweak;
  }
  // A message's own `ts` is that of its thread, whatever the tool calls its items. In a text it has no label.
  if (isStampOfThing(need.argument) && !own.subject)
    return own.kind === need.kind ? FIT.sameThing + tweak : own.kind === 'id' && isContext ? FIT.likely : 0;
  if (own.subject && words.join('') === need.words.join('')) return FIT.sameName + tweak;
  if (isSameThing(need.subject, subject)) {
    if (own.kind === undefined) return need.kind ? FIT.likely + 20 + tweak : FIT.likely;
    if (own.kind === need.kind) return FIT.sameName + 1 + 2 * tweak - Number(own.subject !== undefined);
    return (need.kind ? FIT.likely + 10 : FIT.sameThing - 10) + preference + tweak;
  }
  if (own.kind === undefined || own.subject) return 0;
  const isPointedAt = need.told.has(noun) || (need.argument.description ?? '').includes(source);
  return isPointedAt ? FIT.likely + 6 + (own.kind === need.kind ? 3 : preference) + tweak : 0;
}

/** The value in the argument's type. Undefined if it cannot have that type. */
export function inTypeOf(argument: Pick<Argument, 'types' | 'element' | 'format'>, value: Scalar): unknown {
  if (argument.types.join() === 'array') {
    const element = inTypeOf(argument.element ?? { types: [] }, value);
    return element === undefined ? undefined : [element];
  }
  if (typeof value === 'boolean') return undefined;
  if (typeof value !== 'string')
    return mayBeNumber(argument) ? value : mayBe(argument, 'string') ? String(value) : undefined;
  if (mayBe(argument, 'string')) return argument.format === 'date' ? value.slice(0, 10) : value;
  return mayBeNumber(argument) && /^\d{1,15}$/.test(value) ? Number(value) : undefined;
}
