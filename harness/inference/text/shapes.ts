import { groupBy, smallest } from '../../common/collections.js';
import { quote } from '../../common/text.js';
import { hasWords, standsAlone, startsParagraph } from './lines.js';

/** One way in which a text can be cut into items: the lines at which they start. */
export interface Cut {
  name: string;
  /** A `marked` item starts with a bullet or the like, and a `labelled` one like `ID:`, and a `worded` one like `Result 3`. */
  kind: 'marked' | 'labelled' | 'worded' | 'shapeless';
  rule: keyof typeof RULES;
  /** The opening that starts an item, or the label of a record's first bullet. */
  key?: string;
  /** The blank lines that every page has before and after its lines. */
  blanks?: [before: number, after: number];
}

/** The name of the cut in which blank lines are items too. */
export const FILE_LINES = 'lines of a file';

const MARKS: [name: string, pattern: RegExp][] = [
  ['sections', /^#{1,6}(?: \d{1,3}[.)])?(?=\s)/],
  ['numbered items', /^ ?(?:\*\*)?(?:\d+[.)]|\[\d+\])(?=[\s*])/],
  ['indented numbered items', /^ {2,4}\d+[.)](?=\s)/],
  ['lines that begin with a time', /^\[?(?=\d{4}-\d\d-\d\d[T ]\d\d:|\d\d:\d\d)\d/],
  ['table rows', /^\s*\|/],
  ['bullets', /^\s*[-*+•·–‣・■-◿](?=\s)/],
];
/** `msgid=3`, `**Title:** …`, `--- Result 3 ---`, `commit e83c516`. */
const LABEL = /^[^\p{L}\p{N}\s]{0,6} ?\p{L}[\p{L}\p{N}_ -]{0,24}?(?:[:=]| [\da-f]{7,}\b| #?\d)/u;

function shapeOf(line: string): { key: string; name: string; kind: Cut['kind'] } | undefined {
  for (const [name, pattern] of MARKS) {
    const mark = pattern.exec(line)?.[0];
    if (mark) return { key: name === 'numbered items' ? name : mark.replace(/\d+/, '0'), name, kind: 'marked' };
  }
  const label = LABEL.exec(line)?.[0].replace(/\b[\da-f]{7,}$|\d+/g, '0');
  if (!label) return undefined;
  const kind = /^\p{L}[^:=]*$/u.test(label) ? 'worded' : 'labelled';
  return { key: label, name: `lines that begin like ${quote(label)}`, kind };
}

/** The bullet, number, bar, heading level or label that a line starts with. */
export const openingOf = (line: string): string | undefined => shapeOf(line)?.key;

export const isMarked = (line: string): boolean => shapeOf(line)?.kind === 'marked';

export const isTableRule = (line = ''): boolean => /^\s*\|[\s|:-]*$/.test(line) && line.includes('-');

export const isHeading = (line: string): boolean => /^#{1,6}\s/.test(line);

/** A line such as `In progress:` that stands over some of the items, and is none of them. */
export function opensGroup(body: string[], n: number): boolean {
  const line = body[n] ?? '';
  const isTitle = /^\S.*:\**$|^\*\*.+\*\*$/.test(line) && !isMarked(line);
  return isHeading(line) || (isTitle && (!hasWords(body[n - 1]) || /^\s/.test(body[n + 1] ?? '')));
}

/** Whether a heading stands between two of the items that start at these lines. */
export const hasGroups = (body: string[], starts: number[]): boolean =>
  starts.slice(1).some((start, n) => {
    const above = hasWords(body[start - 1]) ? start - 1 : start - 2;
    return above > (starts[n] as number) && opensGroup(body, above);
  });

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

const paragraphs = (body: string[]): number[] => where(body, (_, n) => startsParagraph(body, n));
const fullParagraphs = (body: string[]): number[] => paragraphs(body).filter((n) => !standsAlone(body, n));

/** Where the items have several lines each, lone lines at the edges are frame that no sample has shown. */
function innerParagraphs(body: string[]): number[] {
  const starts = fullParagraphs(body);
  const [from = 0, to = -1] = [starts[0], starts.at(-1)];
  return paragraphs(body).filter((n) => n >= from && n <= to);
}

const labelOf = (line: string): string | undefined => /^[-*+•] \**(\p{L}[\p{L}\p{N}_ ]{0,24}?)\**:/u.exec(line)?.[1];

function leastIndented(body: string[]): number[] {
  const depths = body.map((line) => (hasWords(line) ? line.search(/\S/) : 0));
  const least = smallest(depths.filter(Boolean), Number);
  return where(body, (_, n) => depths[n] === least);
}

const SUM_ROW = /^\s*\| *\**(grand )?totals?\** *\|/i;

const RULES = {
  opening: (body: string[], key?: string) =>
    where(
      body,
      (line, n) => shapeOf(line)?.key === key && !isTableRule(line) && !SUM_ROW.test(line) && !isTableRule(body[n + 1]),
    ),
  label: (body: string[], key?: string) => where(body, (line) => labelOf(line) === key),
  longestBlock,
  paragraphs,
  innerParagraphs,
  leastIndented,
  unindented: (body: string[]) => where(body, (line) => hasWords(line) && !/^\s/.test(line)),
  everyLine: (body: string[], _key?: string, [before, after]: number[] = []) =>
    where(body, (line, n) => line !== '' || (n >= (before ?? 0) && n < body.length - (after ?? 0))),
};

/** The indexes of the lines at which items start. */
export const startsOf = ({ rule, key, blanks }: Cut, body: string[]): number[] => RULES[rule](body, key, blanks);

/** More shapes than these in one page are its content, and not its layout. */
const MOST_SHAPES = 20;

/** The cuts worth trying on these pages, the likeliest first. */
export function cutsFor(bodies: string[][]): Cut[] {
  const shapeless = (name: string, rule: Cut['rule']): Cut => ({ name, kind: 'shapeless', rule });
  const haveSeveralLines = bodies.every(
    (body) => fullParagraphs(body).length > 0 && innerParagraphs(body).length === fullParagraphs(body).length,
  );
  const shapes = groupBy(
    bodies.flat().flatMap((line) => shapeOf(line) ?? []),
    ({ key }) => key,
  );
  const shaped = [...shapes.values()].slice(0, MOST_SHAPES).map(([shape]): Cut => ({ ...shape, rule: 'opening' }));
  const firstBullets = shaped.findIndex(({ name }) => name === 'bullets');
  return [
    ...shaped.toSpliced(Math.max(0, firstBullets), 0, ...recordsIn(bodies.at(-1) ?? [])),
    ...(bodies.some((body) => hasGroups(body, leastIndented(body))) ? [shapeless('lines', 'leastIndented')] : []),
    shapeless('lines', 'longestBlock'),
    shapeless('paragraphs', haveSeveralLines ? 'innerParagraphs' : 'paragraphs'),
    shapeless('lines', 'unindented'),
    { ...shapeless(FILE_LINES, 'everyLine'), blanks: [fewestBlanks(bodies), fewestBlanks(bodies.map(backward))] },
  ];
}

/** Bullets that are all fields, where the first two labels open every record. */
function recordsIn(body: string[]): Cut[] {
  const labels = body.filter((line) => /^[-*+•] /.test(line)).map(labelOf);
  const [key, second] = labels;
  const starts = where(labels.map(String), (label) => label === key);
  const isRecords = labels.every(Boolean) && key !== second && starts.every((n) => labels[n + 1] === second);
  return isRecords && starts.length > 1 ? [{ name: 'records of bullets', kind: 'marked', rule: 'label', key }] : [];
}

const backward = (body: string[]): string[] => body.toReversed();

/** A blank line is an item only in a file that is read by lines, and there the blanks that every page has at an edge are not. */
const fewestBlanks = (edges: string[][]): number =>
  Math.min(Number.MAX_SAFE_INTEGER, ...edges.map((edge) => edge.findIndex(Boolean)).filter((n) => n >= 0));
