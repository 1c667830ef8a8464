import { valueAt } from '../common/json.js';
import type { SuiteOptions } from '../settings/options.js';

/** What a tool says of itself. */
export type Safety = 'read-only' | 'unmarked' | 'writes';

export function safetyOf(definition: unknown): Safety {
  const [readOnly, destructive] = ['readOnlyHint', 'destructiveHint'].map((key) =>
    valueAt(definition, 'annotations', key),
  );
  if (readOnly === true) return 'read-only';
  return readOnly === false || destructive === true ? 'writes' : 'unmarked';
}

/** A name that is listed twice is only as safe as the less safe of its definitions. */
export const leastSafe = (one: Safety, other = one): Safety =>
  (['writes', 'unmarked'] as const).find((safety) => safety === one || safety === other) ?? 'read-only';

/** `*` stands for any text, and `?` for one character. */
export function matchesAny(globs: string[] = [], name: string): boolean {
  const sourceOf = (glob: string): string =>
    glob
      .replace(/[.+^${}()|[\]\\]/g, '\\$&')
      .replaceAll('?', '.')
      .replace(/\*+/g, '.*');
  return globs.some((glob) => new RegExp(`^${sourceOf(glob)}$`, 's').test(name));
}

/** It is read-only by its own word or the user's. Against its own word, the user must give its exact name. */
export function isAllowed(name: string, safety: Safety, { assumeReadOnly = [] }: SuiteOptions): boolean {
  if (safety === 'writes') return assumeReadOnly.includes(name);
  return safety === 'read-only' || matchesAny(assumeReadOnly, name);
}

/** Such a tool must be called as a task, and a plain call is an error. */
export const needsTask = (definition: unknown): boolean =>
  valueAt(definition, 'execution', 'taskSupport') === 'required';
