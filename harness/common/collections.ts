/** Up to `most` of the values, evenly spread, with both ends. */
export function spread<T>(values: readonly T[], most: number): T[] {
  if (values.length <= most) return [...values];
  return Array.from(
    { length: most },
    (_, n) => values[Math.round((n * (values.length - 1)) / Math.max(1, most - 1))] as T,
  );
}

export function groupBy<T, Key>(values: Iterable<T>, keyOf: (value: T) => Key): Map<Key, [T, ...T[]]> {
  const groups = new Map<Key, [T, ...T[]]>();
  for (const value of values) {
    const key = keyOf(value);
    if (!groups.get(key)?.push(value)) groups.set(key, [value]);
  }
  return groups;
}

/** The groups alone, in the order of their first members. */
export function groupsOf<T>(values: Iterable<T>, keyOf: (value: T) => unknown): [T, ...T[]][] {
  return [...groupBy(values, keyOf).values()];
}

/** The first of the values with the least measure. */
export function smallest<T>(values: readonly T[], measure: (value: T) => number): T | undefined {
  return values.reduce<T | undefined>(
    (best, value) => (best === undefined || measure(value) < measure(best) ? value : best),
    undefined,
  );
}

export const sum = <T>(values: readonly T[], amount: (value: T) => number): number =>
  values.reduce((total, value) => total + amount(value), 0);

/** Each value with the one after it. */
export const neighbouringPairs = <T>(values: readonly T[]): [T, T][] =>
  values.slice(1).map((value, n) => [values[n] as T, value]);

export const range = (length: number): number[] => Array.from({ length }, (_, n) => n);

/** The first member of each list, then the second of each, and so on. */
export const interleaved = <T>(lists: T[][]): T[] =>
  range(Math.max(0, ...lists.map(({ length }) => length))).flatMap((n) =>
    lists.flatMap((list) => list.slice(n, n + 1)),
  );

/** The same function, worked out once for each object. */
export function remembered<Key extends object, Value>(workOut: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => (known.has(key) ? known : known.set(key, workOut(key))).get(key) as Value;
}

/** Up to `most` of the values, half from the start and half from the end. */
export const atBothEnds = <T>(values: readonly T[], most: number): T[] =>
  values.toSpliced(most >> 1, Math.max(0, values.length - most));
