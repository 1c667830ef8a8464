import { valueAt } from '../common/json.js';
import { mayGet } from '../gate/value-rules.js';
import { argumentsOf, inOwnType, LONGEST_READ } from '../schema/arguments.js';
import { dotted } from '../schema/names.js';
import type { ArgumentValues, Tool } from '../schema/tool.js';
import type { ToolOptions } from '../settings/options.js';
import { namedPositions } from './guessers/position.js';
import { namedSizes } from './guessers/size.js';
import { isStrong } from './model.js';
import { nearestSize, sizeRange } from './sizes.js';

const SIZE_IF_REQUIRED = 10;
export function toolOf(
  { name, args = {}, paging = {} }: ToolOptions,
  definition: unknown,
  allowsTrials: boolean,
): Tool {
  const stated = valueAt(definition, 'description');
  const description = typeof stated === 'string' ? stated.slice(0, LONGEST_READ.tool) : '';
  const tool: Tool = {
    name,
    definition,
    description,
    arguments: argumentsOf(valueAt(definition, 'inputSchema'), description),
    args,
    usersArgs: [args],
    paging,
    fallbacks: [],
    allowsTrials,
  };
  return { ...tool, fallbacks: fallbacksOf(tool) };
}

function fallbacksOf(tool: Tool): ArgumentValues {
  const starts = new Map<string, unknown>();
  for (const { value: size } of namedSizes(tool))
    starts.set(dotted(size.path), nearestSize(sizeRange(size, {}), SIZE_IF_REQUIRED));
  for (const { value: position, basis } of namedPositions(tool).toReversed()) {
    const { path, style, origin, isNullable } = position;
    if (style !== 'cursor') starts.set(dotted(path), origin);
    else if (basis !== 'likely') starts.set(dotted(path), isNullable ? null : '');
  }
  const holders = namedPositions(tool)
    .filter(isStrong)
    .slice(0, 1)
    .map(({ value }) => dotted(value.path.slice(0, -1)));
  return tool.arguments.flatMap((argument): ArgumentValues => {
    const { path, isRequired, isNeeded, hasProperties, choices } = argument;
    const start = starts.get(dotted(path));
    // A server may count on the object that holds its position, though its schema does not require it.
    if (hasProperties && holders.includes(dotted(path))) return [[path, {}]];
    if (!isRequired || (!isNeeded && start === undefined)) return [];
    const sole = choices?.length === 1 ? choices[0] : undefined;
    const isFit = (each: unknown): boolean => start !== undefined || mayGet(tool, argument, each);
    const proposed = [argument.default, start, sole].find((each) => each !== undefined && isFit(each));
    const value = proposed === undefined && hasProperties ? {} : proposed;
    return value === undefined ? [] : [[path, start === undefined ? value : inOwnType(argument, value)]];
  });
}
