import { groupBy, smallest } from '../../../collections.js';
import { quote } from '../../../text.js';
import { hasWords, standsAlone, startsParagraph } from './lines.js';

/** One way in which a text can be cut into items: the lines at which they start. */
export interface Cut {
  name: string;
  /** A `marked` item starts with a bullet or the like, and a `labelled` one like `ID:`, and a `worded` one like `Result 3`. */
  kind: 'marked' | 'labelled' | 'worded' | 'shapeless';
  starts(body: string[]): number[];
}

/** The name of the cut in which blank lines are items too. */
export const FILE_LINES = 'lines of a file';

const MARKS: [name: string, pattern: RegExp][] = [
  ['sections', /^#{1,6}(?=\s)/],
  ['numbered items', /^ ?(?:\*\*)?(?:\d+[.)]|\[\d+\])(?=[\s*])/],
  ['table rows', /^\s*\|/],
  ['bullets', /^\s*[-*+•·–◦▪](?=\s)/],
];
/** `msgid=3`, `**Title:** …`, `--- Result 3 ---`. */
const LABEL = /^[^\p{L}\p{N}\s]{0,6} ?\p{L}[\p{L}\p{N}_ -]{0,24}?(?:[:=]| #?\d)/u;

function shapeOf(line: string): { key: string; name: string; kind: Cut['kind'] } | undefined {
  for (const [name, pattern] of MARKS) {
    const mark = pattern.exec(line)?.[0];
    if (mark) return { key: name === 'numbered items' ? name : mark, name, kind: 'marked' };
  }
  const label = LABEL.exec(line)?.[0].replace(/\d+/g, '0');
  if (!label) return undefined;
  const kind = /^\p{L}[^:=]*$/u.test(label) ? 'worded' : 'labelled';
  return { key: label, name: `lines that begin like ${quote(label)}`, kind };
}

/** The bullet, number, bar, heading level or label that a line starts with. */
export const openingOf = (line: string): string | undefined => shapeOf(line)?.key;

export const isMarked = (line: string): boolean => shapeOf(line)?.kind === 'marked';

export const isTableRule = (line = ''): boolean => /^\s*\|[\s|:-]*$/.test(line) && line.includes('-');

export const isHeading = (line: string): boolean => /^#{1,6}\s/.test(line);

const where = (body: string[], test: (line: string, n: number) => boolean): number[] =>
  body.flatMap((line, n) => (test(line, n) ? [n] : []));

/** The lines of the longest paragraph. What stands apart from it is frame that no sample has shown. */
function longestBlock(body: string[]): number[] {
  const blocks: number[][] = [];
  for (const n of where(body, (line) => line !== '')) {
    if (!body[n - 1]) blocks.push([]);
    blocks.at(-1)?.push(n);
  }
  return (smallest(blocks, ({ length }) => -length) ?? []).filter((n) => hasWords(body[n] ?? ''));
}

/** More shapes than these in one page are its content, and not its layout. */
const MOST_SHAPES = 20;

/** The cuts worth trying on these pages, the likeliest first. */
export function cutsFor(bodies: string[][]): Cut[] {
  const shapeless = (name: string, starts: Cut['starts']): Cut => ({ name, kind: 'shapeless', starts });
  return [
    ...shapedCuts(bodies),
    shapeless('lines', longestBlock),
    shapeless('paragraphs', paragraphsLike(bodies)),
    shapeless('lines', (body) => where(body, (line) => hasWords(line) && !/^\s/.test(line))),
    shapeless(FILE_LINES, everyLineLike(bodies)),
  ];
}

function shapedCuts(bodies: string[][]): Cut[] {
  const shapes = bodies.flat().flatMap((line) => shapeOf(line) ?? []);
  const isTableHead = (body: string[], n: number): boolean => isTableRule(body[n]) || isTableRule(body[n + 1]);
  return [...groupBy(shapes, ({ key }) => key).values()].slice(0, MOST_SHAPES).map(([{ key, name, kind }]) => ({
    name,
    kind,
    starts: (body) => where(body, (line, n) => shapeOf(line)?.key === key && !isTableHead(body, n)),
  }));
}

/** Where the items have several lines each, lone lines at the edges are frame that no sample has shown. */
function paragraphsLike(bodies: string[][]): Cut['starts'] {
  const all = (body: string[]): number[] => where(body, (_, n) => startsParagraph(body, n));
  const full = (body: string[]): number[] => all(body).filter((n) => !standsAlone(body, n));
  const inner = (body: string[]): number[] => {
    const starts = full(body);
    const [from = 0, to = -1] = [starts[0], starts.at(-1)];
    return all(body).filter((n) => n >= from && n <= to);
  };
  const haveSeveralLines = bodies.every((body) => full(body).length > 0 && inner(body).length === full(body).length);
  return haveSeveralLines ? inner : all;
}

/** A blank line is an item only in a file that is read by lines, and there the blanks that every page has at its edges are not. */
function everyLineLike(bodies: string[][]): Cut['starts'] {
  const fewestBlanks = (edges: string[][]): number =>
    Math.min(...edges.map((edge) => edge.findIndex(Boolean)).filter((n) => n >= 0));
  const [before, after] = [fewestBlanks(bodies), fewestBlanks(bodies.map((body) => body.toReversed()))];
  return (body) => where(body, (line, n) => line !== '' || (n >= before && n < body.length - after));
}
