import type { OutputUnit } from '@cfworker/json-schema';
import { messageOf } from '../common/errors.js';
import { isObject, type JsonObject, stringifyJson, valueAt } from '../common/json.js';
import { clip, quote } from '../common/text.js';
import type { Flaw } from '../paging/paged-list.js';
import { type CompiledSchema, compile } from './compile.js';
import { OUT_OF_TIME, TimeAllowance } from './time-allowance.js';

const EXPECTED = "structuredContent that fits the tool's outputSchema";
const TOO_SLOW = 'validating ran out of time, most likely because a pattern backtracks';

/** One schema, compiled in each form when that is first needed. */
interface Validators {
  whole(): CompiledSchema;
  withoutFormats(): CompiledSchema;
  withoutPatterns(): CompiledSchema;
  time: TimeAllowance;
  timeWithoutPatterns: TimeAllowance;
}

const validators = new WeakMap<object, Validators>();

/**
 * What SDK clients would throw at in a result, with the gravest first. Only the kind `output-schema` is a breach of the
 * specification, and `unvalidated` says that we could not tell.
 */
export function breachesOf(definition: unknown, result: unknown): Flaw[] {
  const schema = valueAt(definition, 'outputSchema');
  if (!isObject(schema)) return [];
  const content = valueAt(result, 'structuredContent');
  if (content === undefined)
    return [{ kind: 'output-schema', expected: EXPECTED, actual: 'the result has no structuredContent' }];
  const own = validators.get(schema) ?? validatorsOf(schema);
  validators.set(schema, own);
  const ofSchema: Flaw[] = [];
  try {
    const { defect } = own.whole();
    if (defect)
      ofSchema.push({ kind: 'broken-schema', expected: 'an outputSchema that compiles', actual: defect.reason });
    return [...flawsIn(content, own), ...ofSchema];
  } catch (error) {
    return [unvalidated(`our validator gave up (${clip(messageOf(error), 200)})`), ...ofSchema];
  }
}

function flawsIn(content: unknown, own: Validators): Flaw[] {
  const text = stringifyJson(content);
  // The validator knows only ordinary numbers.
  const value: unknown = JSON.parse(text);
  const flaws = own.time.run((): Flaw[] => {
    const withFormats = own.whole().breachIn(value);
    if (!withFormats) return [];
    const without = own.withoutFormats().breachIn(value);
    return [without ? flawOf('output-schema', without, content) : flawOf('format', withFormats, content)];
  }, text.length);
  if (flaws !== OUT_OF_TIME) return flaws;
  // A slow pattern must not hide a breach of the other rules.
  const breach = own.timeWithoutPatterns.run(() => own.withoutPatterns().breachIn(value), text.length);
  return [breach && breach !== OUT_OF_TIME ? flawOf('output-schema', breach, content) : unvalidated(TOO_SLOW)];
}

function validatorsOf(schema: JsonObject): Validators {
  const without = (...keywords: string[]): (() => CompiledSchema) => {
    let compiled: CompiledSchema | undefined;
    return () => (compiled ??= compile(schema, keywords));
  };
  return {
    whole: without(),
    withoutFormats: without('format'),
    withoutPatterns: without('format', 'pattern', 'patternProperties'),
    time: new TimeAllowance(),
    timeWithoutPatterns: new TimeAllowance(),
  };
}

function flawOf(kind: Flaw['kind'], { instanceLocation, error }: OutputUnit, content: unknown): Flaw {
  const path = decodeURI(instanceLocation).split('/').slice(1);
  const place =
    path.length > 0 ? `${quote(path.join('.'))} is ${quote(valueAt(content, ...path))}, which` : 'the result';
  const actual = `${place} breaks the outputSchema (${error.slice(0, 200).replace(/\.$/, '')})`;
  return { kind, expected: EXPECTED, actual, focus: path.at(-1) };
}

const unvalidated = (actual: string): Flaw => ({ kind: 'unvalidated', expected: EXPECTED, actual });
