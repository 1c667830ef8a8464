import { remembered } from '../common/collections.js';
import type { Argument } from '../schema/arguments.js';
import { isTime, mayBe, wordsIn } from '../schema/arguments.js';
import { isForUserAlone } from './user-only.js';

/** Each kind has its own rule for what it may get. */
export type ArgumentKind = 'enum' | 'boolean' | 'user only' | 'path' | 'search text' | 'id or filter';

/** The last word of a name that says only how a thing is named. The likeliest come first. */
export const ID_WORDS =
  'id key slug name number login username handle uuid uid guid sha hash code ref identifier arn urn sid gid iid num no path title ts timestamp'.split(
    ' ',
  );

const SEARCH_WORD =
  /^(query|q|search|text|keyword|term|pattern|phrase|word|needle|contain|like|match|substring|prefix|regex|grep|question|topic)$/;
const SEARCH_TOLD =
  /\b(search|keywords?|free[- ]text|substring|full[- ]text|(text|words?|terms?) to|this (text|word|string))\b/i;

export const PATH_WORD = /^(path|filepath|file|filename|dir|directory|folder|root|cwd|workdir)$/;

/** A path is sent only as the server listed it. */
export const isPath = (argument: Argument): boolean =>
  !argument.choices &&
  (PATH_WORD.test(wordsIn(argument).at(-1) ?? '') || /^(\w+ ){0,2}path\b/i.test(argument.description ?? ''));

/** Numbers and times are known by their values, so they may be of the last kind. */
export const kindOf = remembered(workOutKind);

function workOutKind(argument: Argument): ArgumentKind {
  const { choices, element, types } = argument;
  if (choices ?? element?.choices) return 'enum';
  if (types.join() === 'boolean') return 'boolean';
  if (isForUserAlone(argument) || (element ?? argument).types.join() === 'object') return 'user only';
  if (isPath(argument)) return 'path';
  return searches(argument) ? 'search text' : 'id or filter';
}

function searches(argument: Argument): boolean {
  const words = wordsIn(argument);
  const isTold = !ID_WORDS.includes(words.at(-1) ?? '') && SEARCH_TOLD.test(argument.description ?? '');
  return (
    mayBe(argument, 'string', 'array') && !isTime(argument) && (words.some((word) => SEARCH_WORD.test(word)) || isTold)
  );
}

export const isSearchText = (argument: Argument): boolean => kindOf(argument) === 'search text';
