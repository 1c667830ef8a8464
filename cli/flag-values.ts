import { InvalidArgumentError } from 'commander';
import { UsageError } from '../harness/common/errors.js';
import { isObject, parseJson } from '../harness/common/json.js';
import { type ToolCall, WHOLE } from '../harness/settings/option-table.js';

export type Pairs = Record<string, string>;

export function wholeNumber(min: number = WHOLE.min, max: number = WHOLE.max): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${Math.max(0, min)} to ${max}.`);
  };
}

export function positiveNumber(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Expected a number above 0.');
}

export const words = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(',').map((word) => word.trim()),
];

/** Commander's own error would print the value, which may be a secret. */
export function pair(flag: string, separator: ':' | '='): (text: string, earlier?: Pairs) => Pairs {
  return (text, earlier = {}) => {
    const at = text.indexOf(separator);
    if (at < 1) throw new UsageError(`${flag} takes the form ${separator === ':' ? '"Name: value"' : 'NAME=value'}.`);
    const value = text.slice(at + 1);
    return { ...earlier, [text.slice(0, at).trim()]: separator === ':' ? value.trim() : value };
  };
}

/** `add {"title": "{token}"}`, or a name alone. */
export function toolCallFrom(flag: string): (text: string) => ToolCall {
  return (text) => {
    const [, name, json] = /^\s*([^\s{]+)\s*([\s\S]*)$/.exec(text) ?? [];
    const args = json ? parseJson(json) : {};
    if (name && isObject(args)) return { name, args };
    throw new UsageError(
      `${flag} takes the name of a tool and a JSON object, such as 'add {"title":"{token}"}'. A placeholder stands in quotes.`,
    );
  };
}
