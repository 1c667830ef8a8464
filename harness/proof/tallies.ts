import { groupsOf, neighbouringPairs, remembered } from '../common/collections.js';
import { nestsDeeperThan, parseJson, stringsIn } from '../common/json.js';
import { LIMITS } from '../common/limits.js';
import type { RawCall } from '../paging/raw-call.js';
import type { Wire } from './claims.js';
import { isFrameLine, linesOf } from './frames.js';
import { hasNoRecords, LINE_MARK, type Piece, replyOf } from './replies.js';

/** How many a reply has of each thing that can be counted. The first word of a key is its kind. */
export type Tally = Map<string, number>;

export const kindOf = (key: string): string => key.split(' ', 1)[0] ?? '';

const LABELLED_BULLET = /^\s*[-*+•] \p{L}[\p{L} _]{0,24}:/u;
/** What stands before a number in the first word, as in `id=7` or `[12:30]`. */
const STAMP = /^[^\s\d]{1,12}(?=\d)|^(?=\d{2,4}[-:/]\d)/;
const TABLE_RULE = /^\|[ |:]*-[ |:-]*$/;

const talliesIn = remembered((wire: Wire) =>
  remembered(
    (call: RawCall): Tally =>
      new Map(
        call.chunk === undefined ? [...replyOf(call).jsonCounts, ...lineCountsOf(call, wire)] : lengthsOf(call.chunk),
      ),
  ),
);

export const tallyOf = (call: RawCall, wire: Wire): Tally => talliesIn(wire)(call);

type Count = [what: string, count: number];

const countsOf = (things: string[]): Count[] => groupsOf(things, String).map((alike) => [alike[0], alike.length]);

const lengthsOf = (chunk: string): Count[] => [
  ['length in characters', chunk.length],
  ['length in code points', [...chunk].length],
  ['length in bytes', Buffer.byteLength(chunk)],
];

/** Within the frame: the lines that open alike, the paragraphs, and the lines of the longest paragraph. */
function lineCountsOf(call: RawCall, wire: Wire): Count[] {
  const isTableHead = (lines: Piece[], n: number): boolean =>
    lines.slice(n, n + 2).some(({ text }) => TABLE_RULE.test(text));
  const body = linesOf(call).filter((line, n, all) => !isTableHead(all, n) && !isFrameLine(line, wire));
  const openings = body.flatMap(({ value, paragraph }) =>
    [LINE_MARK, LABELLED_BULLET].flatMap((mark) => {
      const opening = mark.exec(String(value))?.[0].replace(/^\s*\d+(?=\t|→)|\d+/, '0');
      return opening ? [`marked ${paragraph?.[0]} ${opening}`] : [];
    }),
  );
  const marked = countsOf(openings);
  const stamps = body.flatMap(({ text }) => STAMP.exec(text)?.map((stamp) => `marked by ${stamp}`) ?? []);
  const paragraphs = groupsOf(
    body.filter(({ paragraph }) => paragraph?.[0] === 'text'),
    ({ paragraph }) => paragraph?.[1],
  );
  const longest = paragraphs.reduce((most, { length }) => Math.max(most, length), 0);
  const mostMarked = marked.reduce((most, [, count]) => Math.max(most, count), 1);
  // Where many lines open alike, those between them belong to them, and a paragraph that has them all is the list.
  const hasBareLines = mostMarked === 1 || 4 * mostMarked < longest;
  const isOneList = mostMarked > paragraphs.length && mostMarked <= longest;
  const bare: Count[] = [
    ['bare paragraphs', isOneList ? 0 : paragraphs.length],
    ['bare lines', hasBareLines ? longest : 0],
  ];
  return [...marked, ...countsOf(stamps), ...(hasNoRecords(call) ? bare : [])];
}

const textsIn = ({ reply }: RawCall): string[] =>
  stringsIn([
    reply,
    ...stringsIn(reply)
      .map(parseJson)
      .filter((json) => !nestsDeeperThan(json, LIMITS.nesting)),
  ]);

/** The reader's chunk is a whole value of the reply, as text or in base64. */
export const isChunkAField = (call: RawCall): boolean =>
  textsIn(call).some((text) => text === call.chunk || Buffer.from(text, 'base64').toString('latin1') === call.chunk);

/** Or it stands in the text, and not as a part of a longer run of it. */
export function hasChunk(call: RawCall): boolean {
  const standsWholeIn = (text: string): boolean => {
    const parts = text.split(call.chunk ?? '');
    return neighbouringPairs(parts).some(
      ([before, after]) => /(^|\n|[>:"\]] ?)$/.test(before.slice(-3)) && !/^[\p{L}\p{N}]/u.test(after),
    );
  };
  return (
    isChunkAField(call) || (replyOf(call).pieces.every(({ key }) => key === '') && textsIn(call).some(standsWholeIn))
  );
}
