import { isNumber, isObject, stringsIn, valueAt } from '../common/json.js';
import type { Argument } from '../schema/arguments.js';
import { isClockValue, mayBeNumber, wordsIn } from '../schema/arguments.js';
import { describedValues } from '../schema/described-values.js';
import { dotted, wordsOf } from '../schema/names.js';
import type { Tool } from '../schema/tool.js';
import { argumentAt } from '../schema/tool.js';
import { isSecretName } from '../secrets/names.js';
import { ID_WORDS, isPath, kindOf, PATH_WORD } from './argument-kinds.js';
import { isAddress, isDangerousName, isForUserAlone } from './user-only.js';
import { nameActs, nameReads, nameWrites } from './verbs.js';

// What an argument may get, where the user has not chosen its value.

/** Where in a result a value was seen. */
export interface Source {
  tool: string;
  /** The words of its field's name, and what its list is of. */
  words: string[];
  noun: string;
  /** No field names it, so its words are our guess. */
  isUnlabelled?: boolean;
  /** It stood in an item of a list. */
  isListed?: boolean;
}

/** The search texts that are our own. The last matches nothing, and so shows what an empty result looks like. */
export const OUR_WORDS = { common: ['e', 'a', 'test', 'the', 'new'], nonsense: 'qzxjvkwq' };

const PLAIN_WORD = /^[\p{L}\d][\p{L}\d_-]{0,63}$/u;
const ACTION_NAME = /^(action|operation|op|command|cmd|subcommand|method|verb|function)$/;
const SELECTING = /^(include|only|is) |^filter| search$|^reversed?$|^(sort )?(asc|desc)(ending)?$/;
const SHELL_SIGN = /[;|$`<>\n]|&&/;

/** A value with no `source` is the schema's or our own. An array may hold what its elements may. */
export function mayGet(tool: Tool, argument: Argument, value: unknown, source?: Source): boolean {
  if (Array.isArray(value)) return value.every((each) => mayGet(tool, argument, each, source));
  if (value === null) return argument.isNullable === true;
  const kind = kindOf(argument);
  if (kind === 'enum') return mayChoose(argument, argument.choices ?? argument.element?.choices ?? [], value, source);
  if (kind === 'boolean') return maySwitch(tool, argument, value, source);
  if (kind === 'user only' || isObject(value) || isAddress(value)) return false;
  if (kind === 'path') return source !== undefined && isListedPath(tool, argument, source);
  if (isNumberOrTime(argument, value)) return true;
  if (!source) return isProposed(argument, value) || (kind === 'search text' && isOurWord(value));
  if (kind === 'search text') return /^\p{L}+$/u.test(String(value)) && (source.tool === tool.name || isClosed(tool));
  return matches(tool, argument, source) && hasFormOfId(tool, argument, String(value), source);
}

/** Where the values choose an action, only those that read. Elsewhere a verb of acting must be one that items show. */
export function mayChoose(argument: Argument, choices: unknown[], value: unknown, source?: Source): boolean {
  if (!choices.includes(value)) return false;
  if (choosesAction(argument, choices)) return nameReads(String(value));
  return !nameActs(String(value)) || isFieldOfItsName(argument, source);
}

const choosesAction = (argument: Argument, choices: unknown[]): boolean =>
  ACTION_NAME.test(wordsIn(argument).at(-1) ?? '') || choices.some((choice) => nameReads(String(choice)));

function maySwitch(tool: Tool, argument: Argument, value: unknown, source?: Source): boolean {
  if (value === argument.default) return true;
  const isShown = source?.tool === tool.name && isFieldOfItsName(argument, source);
  const name = argument.path.at(-1) ?? '';
  return typeof value === 'boolean' && (isShown || (SELECTING.test(wordsOf(name).join(' ')) && !nameWrites(name)));
}

const isFieldOfItsName = (argument: Argument, source?: Source): boolean =>
  source?.words.filter((word) => word !== 'is').join() === wordsIn(argument).join();

function isNumberOrTime(argument: Argument, value: unknown): boolean {
  const isClock = kindOf(argument) !== 'search text' && /^[\d:.TZ+ -]+$/.test(String(value));
  const { types } = argument.element ?? argument;
  return (isClock && isClockValue(value)) || (isNumber(value) && types.length > 0 && mayBeNumber({ types }));
}

/** A default, an example, or a value that the description lists, if it is one plain word. */
function isProposed(argument: Argument, value: unknown): boolean {
  if (value === '') return argument.default === '';
  const proposed = [argument.default, ...(argument.examples ?? []), ...describedValues(argument)].flat().map(String);
  return PLAIN_WORD.test(String(value)) && mayChoose(argument, proposed, String(value));
}

const isOurWord = (value: unknown): boolean => value === OUR_WORDS.nonsense || OUR_WORDS.common.includes(String(value));

/** The specification's default is an open world, where what a tool is sent may leave the machine. */
const isClosed = ({ definition }: Tool): boolean => valueAt(definition, 'annotations', 'openWorldHint') === false;

/** "repo" and "repository" are one thing. */
export const isSameThing = (a = '', b = ''): boolean =>
  a !== '' && (a === b || (Math.min(a.length, b.length) >= 3 && (a.startsWith(b) || b.startsWith(a))));

/** The field or its list is named for the argument, or the description names them. A bare `id` is named by its tool. */
function matches(tool: Tool, argument: Argument, { words, noun, tool: giver }: Source): boolean {
  const subjects = wordsIn(argument).filter((word) => !ID_WORDS.includes(word));
  const wanted = subjects.length > 0 ? subjects : wordsOf(tool.name);
  if (wanted.some((word) => [...words, noun].some((each) => isSameThing(word, each)))) return true;
  if (giver === tool.name && words.join() === wordsIn(argument).join()) return true;
  const { description = '' } = argument;
  const told = wordsOf(description);
  return told.includes(noun) || description.includes(giver) || words.every((word) => told.includes(word));
}

function hasFormOfId({ definition }: Tool, argument: Argument, text: string, source: Source): boolean {
  if (!/\s/.test(text)) return !SHELL_SIGN.test(text);
  const label = (source.isUnlabelled ? wordsIn(argument) : source.words).at(-1);
  const isOpen = valueAt(definition, 'annotations', 'openWorldHint') === true;
  return (label === 'name' || label === 'title') && !SHELL_SIGN.test(text) && !isOpen;
}

/** A path in a list of things, or a folder that the server calls its own. Where its program or its mounts lie is neither. */
function isListedPath(tool: Tool, argument: Argument, source: Source): boolean {
  const names = source.isUnlabelled ? [source.noun] : [source.words.at(-1) ?? '', source.noun];
  if (names.some((word) => /^(root|cwd|workdir|dir|directory|folder)$/.test(word))) return true;
  const isAboutServer = wordsOf(source.tool).some((word) =>
    /^(config|configuration|setting|system|status|diagnostic)$/.test(word),
  );
  return (
    source.isListed === true &&
    source.words.length <= 2 &&
    !isAboutServer &&
    (names.some((word) => PATH_WORD.test(word)) || matches(tool, argument, { ...source, words: names }))
  );
}

const SIZE_OR_START = /^(max|count|top|take|start|num)/;
const PAGING_NAME = /cursor|pag(e|ing|ina)|offset|skip|limit|size|marker|after|before|next|continu|^first$|token$/;

/**
 * Whether an argument may be tried as a position or a size with this value, which the tool gave or we computed. One
 * whose name does not say that it pages may be anything, so it gets only numbers and single words.
 */
export function mayPageBy(tool: Tool, argument: Argument, value: unknown): boolean {
  const { paging, allowsTrials } = tool;
  if ([paging.cursor, paging.offset, paging.page, paging.size].includes(dotted(argument.path))) return true;
  const name = argument.path.at(-1) ?? '';
  if (isSecretName(name) || isDangerousName(name.replace(/token$/i, ''))) return false;
  if (PAGING_NAME.test(argument.name)) return true;
  // Values that a description lists count as an enum's.
  const listed = describedValues(argument);
  if (choosesAction(argument, listed) || (listed.length > 1 && !mayBeNumber(argument))) return false;
  const holder = argumentAt(tool, argument.path.slice(0, -1));
  const isInHolder = ({ path }: Argument): boolean => dotted(path).startsWith(dotted(holder?.path ?? []));
  const holdsPaging = tool.arguments.some(
    (each) => isInHolder(each) && (PAGING_NAME.test(each.name) || SIZE_OR_START.test(each.name)),
  );
  if (isForUserAlone(argument) || isPath(argument) || (holder && !holder.isNeeded && !holdsPaging)) return false;
  const isWord = (text: string): boolean =>
    !isAddress(text) && !SHELL_SIGN.test(text) && (isClockValue(text) || !/\s/.test(text));
  return stringsIn(value).every(isWord) && (allowsTrials || !isObject(value));
}
