import { isSafeNumber, parse, stringify } from 'lossless-json';

export type JsonObject = Record<string, unknown>;

/** Tells `stringifyJson` that `JSON.stringify` has met a number that it cannot write. */
let exactNumbersWritten = 0;

/** A JSON number that a double cannot hold. As with numbers, equal ones are `===`, and `String` gives the digits. */
export class ExactNumber {
  static readonly #living = new Map<string, WeakRef<ExactNumber>>();
  static readonly #burial = new FinalizationRegistry<string>((digits) => {
    if (!ExactNumber.#living.get(digits)?.deref()) ExactNumber.#living.delete(digits);
  });

  private constructor(readonly digits: string) {}

  static of(digits: string): ExactNumber {
    const known = ExactNumber.#living.get(digits)?.deref();
    if (known) return known;
    // A slice would keep its whole message alive.
    const made = new ExactNumber(Buffer.from(digits).toString());
    ExactNumber.#living.set(made.digits, new WeakRef(made));
    ExactNumber.#burial.register(made, made.digits);
    return made;
  }

  toString(): string {
    return this.digits;
  }

  /** `JSON.stringify` can keep the digits only as a string. */
  toJSON(): string {
    exactNumbersWritten++;
    return this.digits;
  }
}

export const isNumber = (value: unknown): value is number | ExactNumber =>
  typeof value === 'number' || value instanceof ExactNumber;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof ExactNumber);
}

/** The value at a path of keys. In an array a key is an index, counted from the end if negative. */
export function valueAt(root: unknown, ...path: string[]): unknown {
  let value = root;
  for (const key of path) {
    if (Array.isArray(value)) value = /^-?\d+$/.test(key) ? value.at(Number(key)) : undefined;
    else value = isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }
  return value;
}

/** Where a value may begin, a number with so many digits or so large an exponent that a double may not hold it. */
const LONG_NUMBER = /(?:^|[:,[])\s*(-?\d(?:[\d.]{15,}(?:e[+-]?\d+)?|[\d.]{0,14}e[+-]?\d{3,}))/gi;

function hasExactNumber(text: string): boolean {
  for (const [, digits] of text.matchAll(LONG_NUMBER)) if (!isSafeNumber(digits as string)) return true;
  return false;
}

const parseNumber = (digits: string): unknown => (hasExactNumber(digits) ? ExactNumber.of(digits) : Number(digits));

/** The parsed text, or undefined if it is not JSON. A number that a double cannot hold is an `ExactNumber`. */
export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
    return hasExactNumber(text)
      ? parse(text, null, { parseNumber, onDuplicateKey: ({ newValue }) => newValue })
      : value;
  } catch {
    // If it is only too deep for the second parser, the caller can still say so.
    return value;
  }
}

const AS_DIGITS = [{ test: (value: unknown) => value instanceof ExactNumber, stringify: String }];

/** As `JSON.stringify`, but each `ExactNumber` is written as the number that it came as. */
export function stringifyJson(
  value: unknown,
  replacer?: (key: string, value: unknown) => unknown,
  indent?: number,
): string {
  const before = exactNumbersWritten;
  const text = JSON.stringify(value, replacer, indent);
  return exactNumbersWritten === before ? text : (stringify(value, replacer, indent, AS_DIGITS) as string);
}

export const holdsExactNumber = (value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (value instanceof ExactNumber || Object.values(value).some(holdsExactNumber));

/** `JSON.parse` takes any depth, but stringifying or comparing the result would overflow the stack. */
export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null || value instanceof ExactNumber) return false;
  if (levels === 0) return true;
  if (Array.isArray(value)) return value.some((child) => nestsDeeperThan(child, levels - 1));
  for (const key in value) if (nestsDeeperThan((value as JsonObject)[key], levels - 1)) return true;
  return false;
}

/** JSON with sorted keys, so that equal values give equal text. */
export function canonicalJson(value: unknown): string {
  const sorted = (_key: string, child: unknown): unknown =>
    isObject(child) ? Object.fromEntries(Object.entries(child).sort(([a], [b]) => (a < b ? -1 : 1))) : child;
  return stringifyJson(value, sorted) ?? 'undefined';
}

export function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return isObject(value) || Array.isArray(value) ? Object.values(value).flatMap(stringsIn) : [];
}
