import { parseJson } from '../../../json.js';
import type { PageFacts } from '../../paged-list.js';

/** A name of a position with a value after it: `offset=10`, `cursor "abc"`, `start_index of 5000`. */
export interface Mention {
  text: string;
  /** The word before the name. */
  lead: string;
  name: string;
  value: string;
  /** Written as code, so that a model takes the name letter for letter. */
  isLiteral: boolean;
  /** Followed by `=` or `:`, or with its value in quotes. */
  isLabelled: boolean;
}

/** No frame is longer, and the patterns below must stay quick on any text. */
const LONGEST = 20_000;
const NAMES =
  '(?:next[ _-]?)?(?:(?:page|continuation|pagination)[ _-]?token|(?:start[ _-]?)?cursor|offset|start[ _-]?index|skip|page)|next[ _-]?token';
const VALUE = String.raw`"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|\x60([^\x60\n]*)\x60|([^\s"'\x60<*]+)`;
const NUMBER = String.raw`(\d{1,3}(?:,\d{3})+|\d+)`;

const numberIn = (digits = ''): number => Number(digits.replaceAll(',', ''));
const bounded = (text: string): string =>
  text.length > LONGEST ? `${text.slice(0, LONGEST / 2)}\n${text.slice(-LONGEST / 2)}` : text;

/** `own` are the names of the tool's arguments that may hold a position. */
export function mentionsIn(text: string, own: string[] = []): Mention[] {
  const spelled = own.map((name) => name.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[^a-z\d]+/gi, '[ _$$-]?'));
  const pattern = new RegExp(
    String.raw`(?:\b([a-z]{1,20})[ \t])?(["'\x60*]{0,2})\b(${[...spelled, NAMES].join('|')})\b["'\x60*]{0,2}(\s?[=:]\**\s{0,2}|(?: (?:parameter|argument|value))?(?: of| to| is| set to)?:? )(?=${VALUE})`,
    'gi',
  );
  return [...bounded(text).matchAll(pattern)].flatMap((match) => {
    const [start, lead = '', opening = '', name = '', link = '', double, single, ticked, bare] = match;
    const quoted = double === undefined ? (single ?? ticked) : String(parseJson(`"${double}"`) ?? double);
    const value = quoted ?? bare?.replace(/[.,;:!)\]]{1,3}$/, '') ?? '';
    const isLabelled = quoted !== undefined || /[=:]/.test(link);
    const after = match.input.slice(match.index + start.length + (bare?.length ?? 0));
    const isPageOfPages = /^\d+(\/\d+)$/.test(value) || (/page$/i.test(name) && /^ (of|\/) \d/.test(after));
    // After a mere space, a plain word is the rest of the sentence.
    if (isPageOfPages || (!isLabelled && !/[\d=_]/.test(value))) return [];
    const isLiteral = link.includes('=') || opening.includes('`') || /_|[a-z][A-Z]/.test(name);
    return [
      {
        text: `${start}${quoted === undefined ? value : JSON.stringify(value)}`,
        lead,
        name,
        value,
        isLiteral,
        isLabelled,
      },
    ];
  });
}

/** "Rows 1-10 of 47". */
export function rangeIn(text: string): (NonNullable<PageFacts['range']> & { total: number }) | undefined {
  const match = new RegExp(
    String.raw`(?<![\d-])${NUMBER} ?(?:[-–—]|to|through) ?${NUMBER}(?: [a-z]+)? (?:of|out of) ${NUMBER}\b(?!\+)`,
    'i',
  ).exec(bounded(text));
  return match
    ? { text: match[0], from: numberIn(match[1]), to: numberIn(match[2]), total: numberIn(match[3]) }
    : undefined;
}

/** "Page 2 of 5". */
export function pageCountIn(text: string): { page: number; pages: number } | undefined {
  const match = new RegExp(String.raw`\bpage:? ${NUMBER} ?(?:of|/) ?${NUMBER}`, 'i').exec(bounded(text));
  return match ? { page: numberIn(match[1]), pages: numberIn(match[2]) } : undefined;
}

const TOTALS = [
  String.raw`(?<!page:? )\b\d+(?: [a-z]+)? (?:of|out of) ${NUMBER}\b(?![+.]\d?\S| pages)`,
  String.raw`\btotal(?: count| items| results| rows| records| matches)?\W{1,4}(?<![$€£])${NUMBER}\b(?![+.]\d| pages| bytes)`,
  String.raw`\b${NUMBER}(?: (?!pages|bytes)[a-z]+)?(?: in)? total\b(?! pages)`,
  String.raw`\bfound ${NUMBER}\b(?!\+)`,
  String.raw`\b${NUMBER} [a-z]+ found\b`,
].map((source) => new RegExp(source, 'i'));

/** The number in each way of wording a total. Whether it is one shows by comparing pages. */
export const totalsIn = (text: string): (number | undefined)[] =>
  TOTALS.map((pattern) => pattern.exec(bounded(text))?.[1]).map((digits) => (digits ? numberIn(digits) : undefined));

export const speaksOfPaging = (line: string, own: string[]): boolean =>
  mentionsIn(line, own).some(({ isLabelled, lead }) => isLabelled || lead !== '') ||
  pageCountIn(line) !== undefined ||
  totalsIn(line).some((total) => total !== undefined);
