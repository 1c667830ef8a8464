import { expect, test } from 'vitest';
import { mentionsIn } from '../../harness/inference/text/mentions.js';
import { check } from '../support/cli.js';
import { serveTools } from '../support/tool-http.js';
import {
  afterCursor,
  CURSOR,
  checkTool,
  fromOffset,
  inLines,
  inText,
  integer,
  OFFSET,
  ROWS,
  size,
  text,
  toolNamed,
  whole,
} from '../support/tool-servers.js';

const ARTICLE = ROWS.map(({ title }, n) => `${title} is in the café${n % 4 ? '. ' : ' 🙂.\n'}`).join('');
const LOG = Array.from({ length: 130 }, (_, n) => (n < 110 ? `entry ${n * 7} of the log` : `Closing down, step ${n}`));
const NOTES = Array.from({ length: 130 }, (_, n) => (n === 110 ? '' : `Note ${n * 7} of the file`));

const lineReader =
  (lines) =>
  ({ offset = 0, length = 1000 }) => {
    const part = fromOffset(offset, length, lines);
    return inLines(`[Reading ${part.length} lines from line ${offset} (total: ${lines.length} lines)]`, '', part);
  };

// Each is a kind of tool that is published, or that was once misread.
test.each([
  [
    'the previous page named like the next',
    OFFSET,
    ({ offset = 0, limit = 5 }) =>
      inLines(
        fromOffset(offset, limit).map(({ title }) => `• ${title}`),
        '',
        offset + limit < 23 && `Next page: offset=${offset + limit}, limit=${limit}`,
        offset > 0 && `Previous page: offset=${Math.max(0, offset - limit)}, limit=${limit}`,
      ),
    23,
  ],
  [
    'page numbers from 0, told above the items and counted from 1',
    { pageIdx: { ...integer, minimum: 0 }, pageSize: size },
    ({ pageIdx = 0, pageSize = 5 }) => {
      const rows = fromOffset(whole(pageIdx, 0) * pageSize, pageSize);
      const pages = Math.ceil(23 / pageSize);
      return inLines(
        '## Messages',
        `Showing ${pageIdx * pageSize + 1}-${pageIdx * pageSize + rows.length} of 23 (Page ${pageIdx + 1} of ${pages}).`,
        pageIdx + 1 < pages && `Next page: ${pageIdx + 1}`,
        pageIdx > 0 && `Previous page: ${pageIdx - 1}`,
        rows.map(({ id }) => `msgid=${id} GET http://127.0.0.1/${id === 1 ? 'page' : (id * 7919).toString(36)} [200]`),
      );
    },
    23,
  ],
  ['a file whose first hundred lines begin alike', { offset: integer, length: integer }, lineReader(LOG), 130],
  ['a file whose second line is blank', { offset: integer, length: integer }, lineReader(LOG.with(1, '')), 130],
  [
    'a file with a code fence in it',
    { offset: integer, length: integer },
    lineReader(LOG.with(1, '```sh').with(43, '```')),
    130,
  ],
  [
    'lines between code fences',
    OFFSET,
    ({ offset, limit }) => inLines('Output:', '```', fromOffset(offset, limit, LOG), '```'),
    130,
  ],
  ['a file whose blank line comes late', { offset: integer, length: integer }, lineReader(NOTES), 130],
  [
    'items that speak of pages and totals',
    OFFSET,
    ({ offset, limit }) =>
      inLines(fromOffset(offset, limit).map(({ id }, n) => `${n + 1}. Fix page ${id}, total ${id}`)),
    23,
  ],
  [
    'chunks behind a cursor, counted in code points, with closing words',
    { cursor: text, max_length: { ...integer, default: 100 } },
    ({ cursor, max_length = 100 }) => {
      const { rows, next } = afterCursor(cursor, max_length, [...ARTICLE]);
      return inText(`Article:\n${rows.join('')}\n\n${next ? `Go on with cursor "${next}".` : 'The end.'}`);
    },
    ARTICLE.length,
  ],
  [
    'chunks under a head that counts what is left',
    { start_index: integer, max_length: { ...integer, default: 100 } },
    ({ start_index = 0, max_length = 100 }) => {
      const left = Math.max(0, ARTICLE.length - start_index - max_length);
      return inText(
        `Start index: ${start_index}\nRemaining: ${left}\nContent: ${fromOffset(start_index, max_length, ARTICLE)}`,
      );
    },
    ARTICLE.length,
  ],
])('%s', async (_name, properties, call, items) => {
  const { errors, findings, list } = await checkTool(properties, call);
  expect({ errors, findings, items: list?.items }).toEqual({ errors: [], findings: {}, items });
});

test('a long list in small pages is walked at a size that still gives several', async () => {
  const call = ({ offset, limit = 2 }) => inText(fromOffset(offset, limit));
  expect((await checkTool({ ...OFFSET, limit: { ...size, default: 2 } }, call)).list).toMatchObject({
    items: 23,
    pages: 4,
  });
});

test('the cursor in a next link is followed, and the link is never fetched', async () => {
  const elsewhere = await serveTools([]);
  const call = ({ cursor, limit }) => {
    const { rows, next } = afterCursor(cursor, limit);
    return inText({ results: rows, next: next ? `${elsewhere.url}?${new URLSearchParams({ cursor: next })}` : null });
  };
  const { url } = await serveTools([toolNamed('search', CURSOR, call)]);
  const { exitCode, lists } = await check([url, '--tool', 'search']);
  expect({ exitCode, items: lists[0].items, fetched: elsewhere.paths }).toEqual({
    exitCode: 0,
    items: 23,
    fetched: [],
  });
});

test('only the edges of a text full of positions are read', () => {
  expect(mentionsIn('offset=1 '.repeat(1e6))).toHaveLength(200);
});
