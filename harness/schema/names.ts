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
    .replace(/[^\p{L}\d]/gu, '')
    .toLowerCase();

/** `ticketIDs` and `ticket_ids` are both "ticket" and "id". */
export const wordsOf = (name: string): string[] =>
  (name.replace(/([a-z\d])([A-Z])/g, '$1 $2').match(/[\p{L}\d]+/gu) ?? []).map((word) => singular(word.toLowerCase()));

const singular = (word: string): string =>
  word
    .replace(/(?<=..)ies$/, 'y')
    .replace(/(?<=ss|ch|sh|x)es$/, '')
    .replace(/(?<=.[^su])s$/, '');

export const nameAt = ({ path }: { path: string[] }): string => normalise(path.at(-1) ?? '');

/** The candidates whose last key is one of the names. */
export const named = <T extends { path: string[] }>(candidates: T[], names: string[]): T[] =>
  candidates.filter((candidate) => names.includes(nameAt(candidate)));

/** The candidates with a sure name or, if there are none, a possible one. */
export function bestNamed<T extends { path: string[] }>(candidates: T[], { sure, possible }: Vocabulary): T[] {
  return named(candidates, sure).length > 0 ? named(candidates, sure) : named(candidates, possible);
}

export const dotted = (path: string[]): string => path.join('.') || '.';

/** A key may itself hold a dot, as `@odata.nextLink` does, so a path that is `known` comes first. */
export const undotted = (text: string, known: { path: string[] }[] = []): string[] =>
  known.find(({ path }) => dotted(path) === text)?.path ?? text.split('.').filter(Boolean);
