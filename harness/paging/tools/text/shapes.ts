import { groupBy, smallest } from '../../../collections.js';
import { quote } from '../../../text.js';
import { hasWords } from './frame.js';

/** One way in which a text can be cut into items: the lines at which they start. */
export interface Cut {
  name: string;
  /** A `marked` item starts with a bullet or the like, and a `labelled` one with the same word as the others. */
  kind: 'marked' | 'labelled' | 'shapeless';
  starts(body: string[]): number[];
}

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
  return label ? { key: label, name: `lines that begin like ${quote(label)}`, kind: 'labelled' } : undefined;
}

export const isTableRule = (line = ''): boolean => /^\s*\|[\s|:-]*-[\s|:-]*$/.test(line);

export const isHeading = (line: string): boolean => /^#{1,6}\s/.test(line);

const where = (body: string[], test: (line: string, n: number) => boolean): number[] =>
  body.flatMap((line, n) => (test(line, n) ? [n] : []));

const startsParagraph = (body: string[], n: number): boolean => hasWords(body[n] ?? '') && !hasWords(body[n - 1] ?? '');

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
  const shapes = [
    ...groupBy(
      bodies.flat().flatMap((line) => shapeOf(line) ?? []),
      ({ key }) => key,
    ).values(),
  ].slice(0, MOST_SHAPES);
  const shaped = shapes.map(
    ([{ key, name, kind }]): Cut => ({
      name,
      kind,
      starts: (body) =>
        where(body, (line, n) => shapeOf(line)?.key === key && !isTableRule(line) && !isTableRule(body[n + 1])),
    }),
  );
  // A blank line is an item only in a file that is read by lines, and there the blanks at the edges are not.
  const blanksAt = (edge: (body: string[]) => string[]): number =>
    Math.min(...bodies.map((body) => edge(body).findIndex(Boolean)).filter((n) => n >= 0));
  const [before, after] = [blanksAt((body) => body), blanksAt((body) => body.toReversed())];
  const isInside = (body: string[], n: number): boolean =>
    body[n] !== '' || (n >= before && n < body.length - after && body.some(Boolean));
  const shapeless = (name: string, starts: Cut['starts']): Cut => ({ name, kind: 'shapeless', starts });
  return [
    ...shaped,
    shapeless('lines', longestBlock),
    shapeless('paragraphs', (body) => where(body, (_, n) => startsParagraph(body, n))),
    shapeless('lines', (body) => where(body, (line) => hasWords(line) && !/^\s/.test(line))),
    shapeless('lines', (body) => where(body, (_, n) => isInside(body, n))),
  ];
}
