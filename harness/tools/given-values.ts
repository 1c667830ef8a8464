import { ServerError } from '../common/errors.js';
import type { JsonObject } from '../common/json.js';
import { parseJson } from '../common/json.js';
import { flagFor } from '../common/shells.js';
import type { Argument } from '../schema/arguments.js';
import { dotted } from '../schema/names.js';
import type { ArgumentValues, Tool } from '../schema/tool.js';
import { withValues } from '../schema/tool.js';

/** What each key of --arg names in this tool. A key for one tool comes after those for all, and so overrules them. */
export function argumentsNamedIn(tool: Tool, given: JsonObject = {}): { key: string; argument: Argument }[] {
  const named = (prefix: string): { key: string; argument: Argument }[] =>
    Object.keys(given).flatMap((key) => {
      const argument = tool.arguments.find(({ path }) => `${prefix}${dotted(path)}` === key);
      return argument ? [{ key, argument }] : [];
    });
  return [...named(''), ...named(`${tool.name}.`)];
}

/** The values of --arg for one tool. The schema's type says whether a text is meant as JSON. */
export function valuesGivenFor(tool: Tool, given: JsonObject = {}): JsonObject {
  const values = argumentsNamedIn(tool, given).map(({ key, argument }): ArgumentValues[number] => {
    const value = given[key];
    const { types, choices = [] } = argument;
    const isText =
      types.includes('string') || (types.length === 0 && choices.every((each) => typeof each === 'string'));
    if (typeof value !== 'string' || isText) return [argument.path, value];
    const json = parseJson(value);
    if (json !== undefined) return [argument.path, json];
    const type = types.join(' or ') || 'JSON';
    throw new ServerError(`--arg ${key}: the tool ${tool.name} takes ${type} there, and the value is not valid JSON.`);
  });
  return withValues({}, values);
}

/** The flags that would give the tool these arguments. */
export const flagsForArguments = ({ name }: Tool, lacking: Argument[]): string =>
  lacking.map(({ path }) => flagFor('--arg', `${name}.${dotted(path)}=…`)).join(' ');
