import { ServerError } from '../../errors.js';
import type { ToolPaging } from '../../options.js';

/** The usual names for one part of a paging convention: those that mean nothing else, then those that might. */
export interface Vocabulary {
  sure: string[];
  possible: string[];
}

export const vocabulary = (sure: string, possible = ''): Vocabulary => ({
  sure: sure.split(' '),
  possible: possible.split(' ').filter(Boolean),
});

/** `next_page_token`, `nextPageToken` and `example.com/NextPageToken` are one name. */
export const normalise = (name: string): string =>
  name
    .replace(/.*\//, '')
    .replace(/[^a-z\d]/gi, '')
    .toLowerCase();

/** The candidates whose last key is one of the names. */
export const named = <T extends { path: string[] }>(candidates: T[], names: string[]): T[] =>
  candidates.filter(({ path }) => names.includes(normalise(path.at(-1) ?? '')));

/** The candidates with a sure name or, if there are none, a possible one. */
export function bestNamed<T extends { path: string[] }>(candidates: T[], { sure, possible }: Vocabulary): T[] {
  return named(candidates, sure).length > 0 ? named(candidates, sure) : named(candidates, possible);
}

export const dotted = (path: string[]): string => path.join('.') || '.';

export const undotted = (text: string): string[] => text.split('.').filter(Boolean);

/** We never guess silently: the user is told which setting decides the matter. */
export function undecided(
  tool: string,
  doubt: string,
  settings: [keyof ToolPaging, string][],
  detail?: string,
): ServerError {
  const flags = settings.map(([key, value]) => `--tool-paging ${key}=${value}`);
  return new ServerError(`Cannot tell how the tool ${tool} pages: ${doubt}. Give ${flags.join(' or ')}.`, detail);
}
