import { dereference, type OutputUnit, type Schema, type SchemaDraft, validate } from '@cfworker/json-schema';
import { isObject, type JsonObject, stringifyJson } from '../common/json.js';
import { quote } from '../common/text.js';
import { type Defect, defectsIn, dialectDefectOf } from './defects.js';

export interface CompiledSchema {
  /** Why an SDK client could not compile it. */
  defect?: Defect;
  /** The innermost rule that a value certainly breaks. */
  breachIn(value: unknown): OutputUnit | undefined;
}

type Lookup = Record<string, Schema | boolean>;

const HOLD_SCHEMAS = {
  directly: `items prefixItems additionalItems unevaluatedItems contains additionalProperties unevaluatedProperties
    propertyNames allOf anyOf oneOf not if then else`.split(/\s+/),
  byName: ['properties', 'patternProperties', 'dependentSchemas', 'dependencies'],
};

/** Under these keywords, a schema that has lost a rule can refuse a value that the whole one takes. */
const INVERTING = ['not', 'oneOf', 'if', 'maxContains', 'unevaluatedItems', 'unevaluatedProperties'];
/** Ajv has the schemas of the dialects built in. */
const META_SCHEMA = /^https?:\/\/json-schema\.org\//;

/** A validator for a schema without its defective keywords, and without those that are `ignored`. */
export function compile(original: JsonObject, ignored: string[] = []): CompiledSchema {
  // The validator writes on its schema, and knows only ordinary numbers.
  const root: JsonObject = JSON.parse(stringifyJson(original));
  const lookup = lookupOf(root);
  const defects: Defect[] = [];
  const ids = new Set<unknown>();
  const dropped = new Set<string>();
  for (const schema of schemasInUse(root, lookup)) {
    const isMeta = META_SCHEMA.test(String(schema.$ref)) && targetOf(schema, lookup) === undefined;
    const own = defectsIn(schema, isMeta || targetOf(schema, lookup) !== undefined);
    if (ids.has(schema.$id)) defects.push({ keyword: '$id', reason: `"$id": ${quote(schema.$id)} comes twice` });
    if (schema.$id !== undefined) ids.add(schema.$id);
    defects.push(...own);
    for (const keyword of [...own.map((defect) => defect.keyword), ...ignored, ...(isMeta ? ['$ref'] : [])]) {
      if (keyword in schema) dropped.add(keyword);
      delete schema[keyword];
    }
    // OpenAPI's `nullable` is honoured, as Ajv does.
    if (schema.nullable === true && schema.type) schema.type = [schema.type, 'null'].flat();
  }
  const doubted = keywordsInDoubt(dropped);
  const draft = draftOf(root);
  return {
    defect: defects[0] ?? dialectDefectOf(root),
    breachIn(value) {
      const { errors } = validate(value, root, draft, lookup);
      return errors.some(({ keyword }) => doubted.includes(keyword)) ? undefined : errors.at(-1);
    },
  };
}

/** The library throws if an id comes twice, and takes even the `id` of an example for one. So it is not shown those. */
function lookupOf(root: JsonObject): Lookup {
  const hidden: [holder: JsonObject, key: string, id: unknown][] = [];
  const seen = new Set<unknown>();
  JSON.stringify(root, function (this: JsonObject, key, value: unknown) {
    const isRepeat = key === '$id' && (seen.has(value) || !seen.add(value));
    if ((key === 'id' || isRepeat) && ['string', 'number'].includes(typeof value)) hidden.push([this, key, value]);
    return value;
  });
  for (const [holder, key] of hidden) delete holder[key];
  const lookup = dereference(root);
  for (const [holder, key, id] of hidden) holder[key] = id;
  return lookup;
}

function keywordsInDoubt(dropped: Set<string>): string[] {
  // JSON Schema itself only notes a format, so a schema is whole without it.
  if ([...dropped].every((keyword) => keyword === 'format')) return [];
  const hasLostNames = dropped.has('properties') || dropped.has('patternProperties');
  return hasLostNames ? [...INVERTING, 'additionalProperties'] : INVERTING;
}

/** A definition that nothing refers to is never compiled, so it is left out. */
function schemasInUse(root: JsonObject, lookup: Lookup): Set<JsonObject> {
  const found = new Set([root]);
  for (const schema of found) {
    const inner = [
      targetOf(schema, lookup),
      ...HOLD_SCHEMAS.directly.flatMap((keyword) => schema[keyword]),
      ...HOLD_SCHEMAS.byName.flatMap((keyword) => Object.values(schema[keyword] ?? {})),
    ];
    for (const each of inner) if (isObject(each)) found.add(each);
  }
  return found;
}

const targetOf = ({ __absolute_ref__: address }: Schema, lookup: Lookup): unknown =>
  address === undefined ? undefined : lookup[address];

const draftOf = ({ $schema }: JsonObject): SchemaDraft =>
  (['4', '7', '2019-09'] as const).find((draft) => new RegExp(`draft[-/]0?${draft}/`).test(String($schema))) ??
  '2020-12';
