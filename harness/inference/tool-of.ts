import { valueAt } from '../common/json.js';
import { argumentsOf, inOwnType } from '../schema/arguments.js';
import { dotted } from '../schema/names.js';
import type { ArgumentValues, Tool } from '../schema/tool.js';
import type { ToolOptions } from '../settings/options.js';
import { namedPositions } from './guessers/position.js';
import { namedSizes } from './guessers/size.js';
import { nearestSize, sizeRange } from './sizes.js';

const SIZE_IF_REQUIRED = 10;
export function toolOf(
  { name, args = {}, paging = {} }: ToolOptions,
  definition: unknown,
  allowsTrials: boolean,
): Tool {
  const stated = valueAt(definition, 'description');
  const description = typeof stated === 'string' ? stated : '';
  const tool: Tool = {
    name,
    definition,
    description,
    arguments: argumentsOf(valueAt(definition, 'inputSchema'), description),
    args,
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
  for (const { value: position, basis } of namedPositions(tool).reverse()) {
    const { path, style, origin, isNullable } = position;
    if (style !== 'cursor') starts.set(dotted(path), origin);
    else if (basis !== 'likely') starts.set(dotted(path), isNullable ? null : '');
  }
  return tool.arguments.flatMap((argument): ArgumentValues => {
    const { path, isRequired, isNeeded, hasProperties, choices } = argument;
    const start = starts.get(dotted(path));
    if (!isRequired || (!isNeeded && start === undefined)) return [];
    const sole = choices?.length === 1 ? choices[0] : undefined;
    const value = [argument.default, start, sole, hasProperties ? {} : undefined].find((each) => each !== undefined);
    return value === undefined ? [] : [[path, start === undefined ? value : inOwnType(argument, value)]];
  });
}
