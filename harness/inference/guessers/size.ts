import { remembered } from '../../common/collections.js';
import { type Argument, isTime, mayBe, mayBeNumber } from '../../schema/arguments.js';
import type { Tool } from '../../schema/tool.js';
import { type Guess, type SizeSlot, strongestFirst } from '../model.js';
import { END_NAME, POSITION_NAMES, SIZE_NAMES } from '../vocabularies.js';
import { givenArgument, isFreeNumber, MOST_TRIED } from './free-arguments.js';

const COUNTS_RESULTS = /\b(per page|page size|(number of|how many) (\w+ )?(results|items|entries|rows|records))\b/i;
const COUNT_LIMIT = /^(head|result|row|item|record|line|count|fetch|query|search)s?limit$/;
/** An end may be the last item or the one after it, and be counted from 0 or from 1. */
const END_SHIFTS = [0, -1, 1];

/** The user's size, or else `per_page`, `max_results` and the like, and the last line of a range. */
export const namedSizes = remembered(sizesByName);

function sizesByName(tool: Tool): Guess<SizeSlot>[] {
  const { size } = tool.paging;
  const hasStart = tool.arguments.some(({ name }) =>
    [...POSITION_NAMES.offset.sure, ...POSITION_NAMES.offset.possible].includes(name),
  );
  const slotsOf = (argument: Argument): SizeSlot[] =>
    END_NAME.test(argument.name) && (hasStart || tool.paging.offset)
      ? END_SHIFTS.map((endShift) => ({ ...argument, endShift }))
      : [argument];
  if (size !== undefined)
    return givenArgument(tool, size)
      .flatMap(slotsOf)
      .map((value) => ({ value, basis: 'user' }));

  const guesses = tool.arguments.flatMap((argument): Guess<SizeSlot>[] => {
    const { name, description = '', choices } = argument;
    const isNumeric = choices
      ? choices.some((choice) => Number(choice) > 0)
      : mayBe(argument, 'integer', 'number', 'string');
    if (!isNumeric) return [];
    if (SIZE_NAMES.sure.includes(name)) return [{ value: argument, basis: isTime(argument) ? 'likely' : 'name' }];
    if (SIZE_NAMES.possible.includes(name)) {
      const isDescribed = COUNTS_RESULTS.test(description);
      return isDescribed || mayBeNumber(argument) || name !== 'size'
        ? [{ value: argument, basis: isDescribed ? 'name' : 'likely' }]
        : [];
    }
    if (!mayBeNumber(argument) || isTime(argument)) return [];
    if ((COUNTS_RESULTS.test(description) && !/skip|offset/i.test(description)) || COUNT_LIMIT.test(name))
      return [{ value: argument, basis: 'likely' }];
    return slotsOf(argument).flatMap((value) => (value.endShift === undefined ? [] : [{ value, basis: 'likely' }]));
  });
  return strongestFirst(guesses);
}

/** The named sizes, and then any number that the user left free. */
export function guessSizes(tool: Tool, taken: Argument[]): Guess<SizeSlot>[] {
  const named = namedSizes(tool);
  if (tool.paging.size !== undefined || !tool.allowsTrials) return named;
  const known = [...taken, ...named.map(({ value }) => value)];
  const mayCount = (argument: Argument): Argument => ({
    ...argument,
    ...(argument.choices?.every((choice) => typeof choice === 'number') && { choices: undefined }),
    ...(argument.name === 'size' && { types: [] }),
  });
  const free = tool.arguments.filter((argument) => isFreeNumber(tool, mayCount(argument), known));
  // A size has a default above 1 more often than other numbers do.
  free.sort((a, b) => Number(Number(b.default) > 1) - Number(Number(a.default) > 1));
  return [...named, ...free.slice(0, MOST_TRIED).map((value): Guess<SizeSlot> => ({ value, basis: 'shape' }))];
}
