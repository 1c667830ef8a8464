import type { JsonObject } from '../../json.js';
import { isObject, valueAt } from '../../json.js';

export interface Parameter {
  path: string[];
  schema: JsonObject;
  required: boolean;
}

/** The arguments, and those one object down, where Python tools often keep theirs. */
export function parametersOf(root: unknown): Parameter[] {
  const within = (schema: JsonObject, parent: string[]): Parameter[] =>
    Object.entries(isObject(schema.properties) ? schema.properties : {}).flatMap(([name, property]) => {
      const required = Array.isArray(schema.required) && schema.required.includes(name);
      const parameter = { path: [...parent, name], schema: flatten(property, root), required };
      return parent.length === 0 ? [parameter, ...within(parameter.schema, [name])] : [parameter];
    });
  return within(flatten(root, root), []);
}

/** Looks through `$ref`, and through the `anyOf` with null that stands for "optional". */
export function flatten(schema: unknown, root: unknown, depth = 0): JsonObject {
  if (!isObject(schema) || depth > 4) return {};
  const branches = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  const inner =
    typeof schema.$ref === 'string'
      ? valueAt(root, ...schema.$ref.split('/').slice(1))
      : Array.isArray(branches) && branches.find((branch) => valueAt(branch, 'type') !== 'null');
  return { ...flatten(inner, root, depth + 1), ...schema };
}

/** An argument of no stated type may have any. */
export function mayBe({ schema }: Parameter, ...wanted: string[]): boolean {
  const types = [schema.type ?? []].flat();
  return types.length === 0 || types.some((type) => wanted.includes(String(type)));
}

export const mayBeNumeric = (parameter: Parameter): boolean => mayBe(parameter, 'integer', 'number');

/** The whole numbers that the schema allows, as far as it says. */
export function boundsOf({ schema }: Parameter): { min?: number; max?: number; default?: number } {
  const number = (key: string, shift = 0): number | undefined => {
    const value = schema[key];
    return typeof value === 'number' ? Math.floor(value) + shift : undefined;
  };
  return {
    min: number('minimum') ?? number('exclusiveMinimum', 1),
    max: number('maximum') ?? number('exclusiveMaximum', -1),
    default: number('default'),
  };
}
