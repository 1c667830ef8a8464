import { parseJson } from '../../common/json.js';
import { bounded } from './lines.js';

/** A name of a position with a value after it: `offset=10`, `cursor "abc"`, `start_index of 5000`. */
export interface Mention {
  text: string;
  /** The word before the name. */
  lead: string;
  /** Where its sentence says that it leads, such as "next" or "prev". Empty if it does not say. */
  direction: string;
  name: string;
  value: string;
  /** Written as code, so that a model takes the name letter for letter. */
  isLiteral: boolean;
  /** Followed by `=` or `:`, or with its value in quotes. */
  isLabelled: boolean;
}

const USUAL_NAMES =
  '(?:next[ _-]?)?(?:(?:page|continuation|pagination)[ _-]?token|(?:start[ _-]?)?cursor|offset|start[ _-]?index|skip|page)|next[ _-]?token';
const LEAD = String.raw`(?:\b([a-z]{1,20})[ \t][{(]?)?`;
const QUOTES = String.raw`["'\x60*]{0,2}`;
const LINK = String.raw`\s?[=:]\**\s{0,2}|(?: (?:parameter|argument|value))?(?: of| to| is| set to)?:? `;
const VALUE = String.raw`^(?:"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|\x60([^\x60\n]*)\x60|([^\s"'\x60<*]+))`;
const DIRECTION = /\b(next|prev|back\b|first|last|current)/gi;
const LONGEST_CLAUSE = 60;
/** A frame tells a few positions. A text with more is content, and reading them all would be slow. */
const MOST_MENTIONS = 200;

/** `own` are the names of the tool's arguments that may hold a position. */
export function mentionsIn(text: string, own: string[] = []): Mention[] {
  const names = [...own.map((name) => `(?:next[_-]?)?${anySpellingOf(name)}`), USUAL_NAMES].join('|');
  const pattern = new RegExp(String.raw`${LEAD}(${QUOTES})\b(${names})\b${QUOTES}(${LINK})(?=\S)`, 'gi');
  const matches = [...bounded(text).matchAll(pattern)];
  const atEdges = matches.toSpliced(MOST_MENTIONS / 2, Math.max(0, matches.length - MOST_MENTIONS));
  return atEdges.flatMap((match) => mentionAt(match) ?? []);
}

const anySpellingOf = (name: string): string =>
  name.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[^a-z\d]+/gi, '[ _$$-]?');

function mentionAt(match: RegExpExecArray): Mention | undefined {
  const [start, lead = '', opening = '', name = '', link = ''] = match;
  const rest = match.input.slice(match.index + start.length);
  const found = valueStarting(rest);
  if (!found || (/page$/i.test(name) && isNoPageNumber(rest))) return undefined;

  const { value, isQuoted } = found;
  const isLabelled = isQuoted || /[=:]/.test(link);
  // After a mere space, a plain word is the rest of the sentence.
  if (!isLabelled && !/[\d=_]/.test(value)) return undefined;
  return {
    text: start + (isQuoted ? JSON.stringify(value) : value),
    lead,
    direction: directionBefore(match.input, match.index + lead.length),
    name,
    value,
    isLiteral: link.includes('=') || opening.includes('`') || /_|[a-z][A-Z]/.test(name),
    isLabelled,
  };
}

function valueStarting(text: string): { value: string; isQuoted: boolean } | undefined {
  const [, double, single, ticked, bare] = new RegExp(VALUE).exec(text) ?? [];
  if (bare !== undefined) return { value: bare.replace(/[.,;:!)\]}>]{1,3}$/, ''), isQuoted: false };
  const value = double === undefined ? (single ?? ticked) : String(parseJson(`"${double}"`) ?? double);
  return value === undefined ? undefined : { value, isQuoted: true };
}

/** In "Page 2 of 5" the word counts pages, and in "Next page: offset=10" it introduces another name. */
const isNoPageNumber = (afterPage: string): boolean => /^(\d+( of | ?\/ ?)\d|\w+[=:])/.test(afterPage);

function directionBefore(text: string, index: number): string {
  const before = text.slice(Math.max(0, index - LONGEST_CLAUSE), index);
  const clause = before.split(/\n|[.;|!] /).at(-1) ?? '';
  return clause.match(DIRECTION)?.at(-1)?.toLowerCase() ?? '';
}
