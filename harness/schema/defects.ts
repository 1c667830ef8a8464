import { isObject, type JsonObject } from '../common/json.js';
import { quote } from '../common/text.js';

/** A keyword at which Ajv, the validator of the TypeScript SDKs, refuses to compile a schema. */
export interface Defect {
  keyword: string;
  /** Completes "the schema cannot be compiled, since …". */
  reason: string;
}

const TYPES: unknown[] = ['null', 'boolean', 'object', 'array', 'number', 'integer', 'string'];
/** SDK 2 refuses any other. */
const DIALECT = /^https?:\/\/json-schema\.org\/(draft\/(2020-12|2019-09)|draft-0[67])\/schema#?$/;

const isNumber = (value: unknown): boolean => typeof value === 'number';
const isSchema = (value: unknown): boolean => isObject(value) || typeof value === 'boolean';

function isPattern(source: unknown): boolean {
  try {
    return typeof source === 'string' && Boolean(new RegExp(source, 'u'));
  } catch {
    return false;
  }
}

const RULES: [keywords: string, wanted: string, holds: (value: unknown) => boolean][] = [
  ['type', 'a type of JSON Schema', (value) => [value].flat().every((type) => TYPES.includes(type))],
  ['pattern', 'a regular expression of JavaScript', isPattern],
  [
    'patternProperties',
    'keyed by regular expressions of JavaScript',
    (value) => isObject(value) && Object.keys(value).every(isPattern),
  ],
  ['enum', 'an array with a value', (value) => Array.isArray(value) && value.length > 0],
  ['required allOf anyOf oneOf', 'an array', Array.isArray],
  ['properties', 'an object', isObject],
  ['additionalProperties not', 'a schema', isSchema],
  ['format $ref', 'a string', (value) => typeof value === 'string'],
  ['minimum maximum exclusiveMinimum exclusiveMaximum multipleOf', 'a number', isNumber],
  ['minLength maxLength minItems maxItems minProperties maxProperties', 'a number', isNumber],
];

const RULE_OF = new Map(
  RULES.flatMap(([keywords, wanted, holds]) => keywords.split(' ').map((keyword) => [keyword, { wanted, holds }])),
);

/** The defects in the keywords of one schema, and not of those within it. */
export function defectsIn(schema: JsonObject, isRefResolved: boolean): Defect[] {
  return Object.entries(schema).flatMap(([keyword, value]) => {
    const defect = (trouble: string): Defect => ({ keyword, reason: `"${keyword}": ${quote(value)} ${trouble}` });
    const rule = RULE_OF.get(keyword);
    if (rule && !rule.holds(value)) return defect(`is not ${rule.wanted}`);
    if (keyword === '$ref' && !isRefResolved) return defect('leads nowhere');
    if (keyword === 'nullable' && schema.type === undefined) return defect('has no "type" beside it');
    return keyword === 'id' ? defect('stands among the keywords, where only "$id" may') : [];
  });
}

export const dialectDefectOf = ({ $schema }: JsonObject): Defect | undefined =>
  typeof $schema === 'string' && !DIALECT.test($schema)
    ? { keyword: '$schema', reason: `SDK 2 does not know the dialect ${quote($schema)}` }
    : undefined;
