import { isObject, type JsonObject, valueAt } from '../common/json.js';

/** A JSON Schema with no `$ref`, `allOf`, `anyOf`, `oneOf`, `const` or array of types left at its top. */
export interface PlainSchema {
  /** Empty if any type will do. Null is not among them. */
  types: string[];
  isNullable?: boolean;
  /** The only values that it takes. */
  choices?: unknown[];
  default?: unknown;
  examples?: unknown[];
  /** The least and the greatest whole number that it takes, and the step between them. */
  min?: number;
  max?: number;
  step?: number;
  format?: string;
  description?: string;
  /** These are still as the server wrote them, since they may refer back to the schema itself. */
  properties?: JsonObject;
  required?: unknown[];
  items?: unknown;
}

const ANYTHING: PlainSchema = { types: [] };
const LONGEST_CHAIN = 50;

/** Gives the plain form of any part of `root`. */
export function plainFormsOf(root: unknown): (schema: unknown) => PlainSchema {
  const known = new Map<unknown, PlainSchema>();
  function plain(schema: unknown, depth = 0): PlainSchema {
    if (!isObject(schema) || depth > LONGEST_CHAIN) return ANYTHING;
    if (known.has(schema)) return known.get(schema) as PlainSchema;
    known.set(schema, ANYTHING);
    const within = (parts: unknown): PlainSchema[] =>
      (Array.isArray(parts) ? parts : []).filter(takesAnyValue).map((part) => plain(part, depth + 1));
    const target = typeof schema.$ref === 'string' ? [valueAt(root, ...pointerIn(schema.$ref))] : [];
    const parts = [...within(target), ...within(schema.allOf), eitherOf(within(schema.anyOf ?? schema.oneOf))];
    const form = [...parts, ownForm(schema)].reduce(bothOf);
    known.set(schema, form);
    return form;
  }
  return (schema) => plain(schema);
}

const pointerIn = (reference: string): string[] =>
  reference
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));

/** Zod writes an optional value as a choice between `{"not":{}}` and the value. */
const takesAnyValue = (branch: unknown): boolean =>
  !(isObject(branch) && isObject(branch.not) && Object.keys(branch.not).length === 0);

function ownForm(schema: JsonObject): PlainSchema {
  const { minimum, maximum, exclusiveMinimum: above, exclusiveMaximum: below, multipleOf, format } = schema;
  const listed = 'const' in schema ? [schema.const] : Array.isArray(schema.enum) ? schema.enum : undefined;
  const types = [schema.type ?? []].flat().map(String);
  const description = [schema.title, schema.description].findLast((text) => typeof text === 'string');
  const number = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);
  // In draft 4, the exclusive keywords are switches on the other two.
  const [over, under] = [number(above === true ? minimum : above), number(below === true ? maximum : below)];
  const [least, most] = [number(minimum), number(maximum)];
  return {
    types: types.filter((type) => type !== 'null'),
    isNullable: types.includes('null') || listed?.includes(null) || schema.nullable === true || undefined,
    choices: types.join() === 'null' ? [] : listed?.filter((value) => value !== null),
    default: schema.default,
    examples: Array.isArray(schema.examples) ? schema.examples : undefined,
    min: over === undefined ? least && Math.ceil(least) : Math.floor(over) + 1,
    max: under === undefined ? most && Math.floor(most) : Math.ceil(under) - 1,
    step: Number.isInteger(multipleOf) ? number(multipleOf) : undefined,
    format: typeof format === 'string' ? format : undefined,
    description,
    properties: isObject(schema.properties) ? schema.properties : undefined,
    required: Array.isArray(schema.required) ? schema.required : undefined,
    items: schema.items,
  };
}

function bothOf(earlier: PlainSchema, later: PlainSchema): PlainSchema {
  const stated = Object.fromEntries(Object.entries(later).filter(([, value]) => value !== undefined));
  return {
    ...earlier,
    ...stated,
    types: later.types.length > 0 ? later.types : earlier.types,
    properties: (earlier.properties ?? later.properties) && { ...earlier.properties, ...later.properties },
    required: [...(earlier.required ?? []), ...(later.required ?? [])],
  };
}

/** What one branch requires is enough, and the first is as good as any. */
function eitherOf(branches: PlainSchema[]): PlainSchema {
  const real = branches.filter(({ choices }) => choices?.length !== 0);
  const choices = real.flatMap((branch) => branch.choices ?? []);
  return {
    ...real.reduceRight(bothOf, ANYTHING),
    types: [...new Set(real.flatMap(({ types }) => types))],
    isNullable: branches.some(({ isNullable }) => isNullable) || undefined,
    choices: real.length > 0 && real.every((branch) => branch.choices) ? choices : undefined,
    required: real[0]?.required,
  };
}
