import { isObject, type JsonObject, stringifyJson, stringsIn, valueAt } from '../common/json.js';
import type { ToolCall } from './option-table.js';

const PLACEHOLDER = /\{(token|id|item(?:\.[^{}]+)?)\}/g;

/** The names between braces in the arguments of --insert or --delete. */
export const placeholdersIn = ({ args }: ToolCall): string[] =>
  stringsIn(args).flatMap((text) => [...text.matchAll(PLACEHOLDER)].map(([, name]) => name as string));

export const valueFor = (values: JsonObject, placeholder: string): unknown =>
  valueAt(values, ...placeholder.split('.'));

/** A string that is only a placeholder takes the value's own type. */
export function filled(template: unknown, values: JsonObject): unknown {
  if (Array.isArray(template)) return template.map((each) => filled(each, values));
  if (isObject(template))
    return Object.fromEntries(Object.entries(template).map(([key, each]) => [key, filled(each, values)]));
  if (typeof template !== 'string') return template;
  const [first] = template.matchAll(PLACEHOLDER);
  if (first?.[0] === template) return valueFor(values, first[1] as string);
  return template.replace(PLACEHOLDER, (_, name: string) => {
    const value = valueFor(values, name);
    return typeof value === 'string' ? value : stringifyJson(value);
  });
}
