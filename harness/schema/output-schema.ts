import { type Schema, type SchemaDraft, Validator } from '@cfworker/json-schema';
import { isObject, stringifyJson, valueAt } from '../common/json.js';
import { quote } from '../common/text.js';
import type { Flaw } from '../paging/paged-list.js';

const validators = new WeakMap<object, Validator>();

/** How a result breaks the tool's `outputSchema`, at which SDK clients throw. A schema that cannot be read accuses nobody. */
export function breachesOf(definition: unknown, result: unknown): Flaw[] {
  const schema = valueAt(definition, 'outputSchema');
  if (!isObject(schema)) return [];
  const flaw = { kind: 'output-schema', expected: "structuredContent that fits the tool's outputSchema" } as const;
  const content = valueAt(result, 'structuredContent');
  if (content === undefined) return [{ ...flaw, actual: 'the result has no structuredContent' }];
  try {
    const validator = validators.get(schema) ?? new Validator(withoutFormats(schema), draftOf(schema));
    validators.set(schema, validator);
    // The validator knows only ordinary numbers.
    const { errors } = validator.validate(JSON.parse(stringifyJson(content)));
    const deepest = errors.at(-1);
    if (!deepest) return [];
    const path = decodeURI(deepest.instanceLocation).split('/').slice(1);
    const place =
      path.length > 0 ? `${quote(path.join('.'))} is ${quote(valueAt(content, ...path))}, which` : 'the result';
    return [
      {
        ...flaw,
        actual: `${place} breaks the outputSchema (${deepest.error.slice(0, 200).replace(/\.$/, '')})`,
        focus: path.at(-1),
      },
    ];
  } catch {
    return [];
  }
}

/** By default, JSON Schema only notes a format, and does not enforce it. OpenAPI's `nullable` is honoured, as Ajv does. */
const withoutFormats = (schema: object): Schema =>
  JSON.parse(stringifyJson(schema), (key, value) => {
    if (key === 'format' && typeof value === 'string') return undefined;
    return value?.nullable === true && value.type ? { ...value, type: [value.type, 'null'].flat() } : value;
  });

const draftOf = ({ $schema }: { $schema?: unknown }): SchemaDraft =>
  (['4', '7', '2019-09'] as const).find((draft) => new RegExp(`draft[-/]0?${draft}/`).test(String($schema))) ??
  '2020-12';
