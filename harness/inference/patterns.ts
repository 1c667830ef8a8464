import { messageOf, UsageError } from '../common/errors.js';
import { undotted } from '../schema/names.js';

/** A value of --tool-paging is a regular expression if it stands between slashes, or holds what no path does. */
export const isPattern = (value: string): boolean => /^\/.+\/[a-z]*$|[(\\]/.test(value);

export const givenPlace = (value: string, known?: { path: string[] }[]): { path?: string[]; pattern?: string } =>
  isPattern(value) ? { pattern: value } : { path: undotted(value, known) };

export function patternOf(value: string): RegExp {
  const [, source = value, flags = ''] = /^\/(.+)\/([imsu]*)g?$/s.exec(value) ?? [];
  try {
    return new RegExp(source, [...new Set(`gm${flags}`)].join(''));
  } catch (error) {
    throw new UsageError(`--tool-paging: ${messageOf(error)}.`);
  }
}

/** The first group of the first match, or else the whole of it. */
export function captured(pattern: RegExp, text: string): string | undefined {
  const [match] = text.matchAll(pattern);
  return match && (match.slice(1).find((group) => group !== undefined) ?? match[0]);
}
