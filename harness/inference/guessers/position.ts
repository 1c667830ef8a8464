import { remembered } from '../../common/collections.js';
import { valueAt } from '../../common/json.js';
import { type Argument, isTime, mayBe, mayBeNumber } from '../../schema/arguments.js';
import { nameAt, normalise } from '../../schema/names.js';
import type { Tool } from '../../schema/tool.js';
import { type Guess, type PagingInputs, type PositionSlot, strongestFirst } from '../model.js';
import { allFields, type Samples } from '../result.js';
import { mentionsIn } from '../text/mentions.js';
import { KEY_NAME, POSITION_NAMES } from '../vocabularies.js';
import { givenArgument, isFree, isFreeNumber, isSameArgument, MOST_TRIED } from './free-arguments.js';

export const STYLES = ['cursor', 'offset', 'page'] as const;

type Style = PositionSlot['style'];

/** How a description says what an argument is, whatever its name. */
const DESCRIBED: Record<Style, RegExp> = {
  cursor: /\b(pagination|continuation|paging) (cursor|token)|\bcursor\b.*\b(pag(e|ina)|previous|next)/i,
  offset: /\b(number of|how many) \w+ to skip\b|\bpagination offset\b/i,
  page: /\bpage (number|index)\b|\bwhich page\b/i,
};

/** `group_next_token`, `skipToken`, `KeyMarker`, `sroffset` and `retstart`. */
const PREFIXED: Partial<Record<Style, RegExp>> = {
  cursor: /.marker$|(next|page|paging|continuation|continue|skip|offset|scroll)token$/,
  offset: /^[a-z]{2,}offset$|^(ret|result|container|row|item|record)start$/,
};

const TO_PAGE = /\b(to (page|paginate|continue)|call again|for (paging|pagination)|(next|older|previous) page)\b/i;

/** The user's position, or else the arguments whose name or description says that they are one. */
export const namedPositions = remembered(positionsByName);

function positionsByName(tool: Tool): Guess<PositionSlot>[] {
  const given = STYLES.flatMap((style) =>
    givenArgument(tool, tool.paging[style] ?? '').map((argument) => slotFor(tool, argument, style)),
  );
  if (given.length > 0) return given.map((value) => ({ value, basis: 'user' }));
  const guesses = STYLES.filter((style) => tool.paging[style] !== '').flatMap((style) =>
    tool.arguments.flatMap((argument): Guess<PositionSlot>[] => {
      const basis =
        basisFor(argument, style) ?? (style === 'cursor' && isToldToPage(tool, argument) ? 'likely' : undefined);
      // An id or a time that the user has fixed is part of the query.
      const isFixed = basis === 'likely' && valueAt(tool.args, ...argument.path) !== undefined;
      return basis && !isFixed ? [{ value: slotFor(tool, argument, style), basis }] : [];
    }),
  );
  return strongestFirst(guesses);
}

function basisFor(argument: Argument, style: Style): 'name' | 'likely' | undefined {
  const { name, description = '', min = 0, choices } = argument;
  const { sure, possible } = POSITION_NAMES[style];
  const isSure = sure.includes(name);
  if (choices || !mayBe(argument, 'integer', 'number', 'string', ...(style === 'cursor' ? ['object', 'array'] : [])))
    return undefined;
  if (style === 'cursor' && isSure) return /date|time/.test(argument.format ?? '') ? undefined : 'name';
  if (isSure && isTime(argument)) return 'likely';
  if (isTime(argument) || (min < -1 && !DESCRIBED[style].test(description))) return undefined;

  const isPrefixed = PREFIXED[style]?.test(name) === true && (style === 'cursor' || mayBeNumber(argument));
  const isKnown = isSure || isPrefixed || possible.includes(name) || (style === 'cursor' && KEY_NAME.test(name));
  const isNumberedName = [...POSITION_NAMES.offset.sure, ...POSITION_NAMES.page.sure].includes(name);
  if (isNumberedName && takesId(argument)) return 'likely';
  if (DESCRIBED[style].test(description)) return isKnown || isNumberedName ? 'name' : 'likely';
  // An "offset" that is described as a page number is one. Under either name, a string may be a cursor.
  if (isSure) return style === 'offset' && DESCRIBED.page.test(description) ? 'likely' : 'name';
  const mayHoldToken =
    argument.types.includes('string') &&
    (isNumberedName || (/^(from|start)$/.test(name) && (/token|cursor/i.test(description) || takesId(argument))));
  return isKnown || (style === 'cursor' && mayHoldToken) ? 'likely' : undefined;
}

/** Some tools call it an offset, and take the id of an item. */
export const takesId = ({ description = '' }: Argument): boolean =>
  /^\W*(the )?(id|identifier) of\b/i.test(description);

/** A result that has `next_since`, or tells a `since=` that moves with its items, makes a position even of a time. */
export function offeredPositions(tool: Tool, { partial, large }: Samples): Guess<PositionSlot>[] {
  if (STYLES.some((style) => tool.paging[style] !== undefined) || !tool.allowsTrials) return [];
  const offered = allFields(partial).map(nameAt);
  const valuesToldIn = (text: string, { path, name }: Argument): string[] =>
    mentionsIn(text, path.slice(-1)).flatMap((told) =>
      normalise(told.name) === name && told.isLabelled ? told.value : [],
    );
  // An echo of a default such as "an hour ago" changes too, but every reply has it, and no item does.
  const isTold = (argument: Argument): boolean =>
    valuesToldIn(partial.text, argument).some(
      (value) => partial.text.split(value).length > 2 || valuesToldIn(large.text, argument).length === 0,
    );
  return tool.arguments
    .filter((argument) => isTime(argument) && (offered.includes(`next${argument.name}`) || isTold(argument)))
    .filter(({ path }) => valueAt(tool.args, ...path) === undefined)
    .map((argument) => ({ value: slotFor(tool, argument, 'cursor'), basis: 'likely' }));
}

/** "To page, pass the time of the oldest as before" makes a position even of a time. */
export function isToldToPage({ description }: Tool, argument: Argument): boolean {
  const key = argument.path.at(-1) ?? '';
  if (argument.choices || !/before|after|since|until|latest|oldest|end|start|max|min/i.test(key) || !isTime(argument))
    return false;
  const told = description.split(/[.\n]\s/).filter((sentence) => sentence.split(/[^\w$]+/).includes(key));
  return [...told, argument.description ?? ''].some((sentence) => TO_PAGE.test(sentence));
}

function slotFor({ paging }: Tool, argument: Argument, style: Style): PositionSlot {
  if (style === 'cursor') return { ...argument, style, origin: 0 };
  const origin =
    (style === 'page' ? paging.firstPage : undefined) ?? statedOrigin(argument) ?? Number(style === 'page');
  return { ...argument, style, origin };
}

/** The offset or page number of the first page, if the schema says. */
export function statedOrigin({ default: usual, min }: Argument): number | undefined {
  const stated = [usual, min].map((value) => ['0', '1'].indexOf(String(value))).find((origin) => origin !== -1);
  // A row or a line that may not be 0 or 1 has its least value on the first page.
  return min !== undefined && min > 1 ? min : stated;
}

/** Any argument that the user left free, in each style that its type allows. */
export function shapedPositions(
  tool: Tool,
  { size }: PagingInputs,
): { guesses: Guess<PositionSlot>[]; surplus: Argument[] } {
  if (STYLES.some((style) => tool.paging[style] !== undefined)) return { guesses: [], surplus: [] };
  const named = namedPositions(tool).map(({ value }) => value);
  const free = tool.arguments.filter(
    (each) => isFree(tool, each, [size]) && !named.some((slot) => isSameArgument(each, slot)),
  );
  const numbers = free.filter((argument) => isFreeNumber(tool, argument, []));
  const others = free.filter((argument) => mayBe(argument, 'string', 'object', 'array'));
  const slots = [
    ...numbers
      .slice(0, MOST_TRIED)
      .flatMap((argument) => [slotFor(tool, argument, 'page'), slotFor(tool, argument, 'offset')]),
    ...[...new Set([...others, ...numbers])].slice(0, MOST_TRIED).map((argument) => slotFor(tool, argument, 'cursor')),
  ];
  return { guesses: slots.map((value) => ({ value, basis: 'shape' })), surplus: numbers.slice(MOST_TRIED) };
}
