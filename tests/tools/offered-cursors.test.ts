import { describe, expect, test } from 'vitest';
import { invalid } from '../support/memory.js';
import { CURSOR, checkTool, inLines, rowsOf, size, structured, text } from '../support/tool-servers.js';

const DEALS = rowsOf(23).map((row, n) => ({ ...row, id: String(101 + 3 * n) }));
const indexAfter = (id, rows = DEALS) =>
  id === undefined ? 0 : rows.findIndex((row) => row.id === id) + 1 || invalid();

describe.each([
  ['after', (id) => ({ paging: id && { next: { after: id } } })],
  ['after', (id) => ({ after: id })],
  ['max_id', (id) => ({ next_max_id: id })],
  ['since_id', (id) => ({ resumeToken: id })],
])('a tool that takes an id as %s, and offers it in its result (%#),', (argument, offer) => {
  const check = (ahead) =>
    checkTool({ [argument]: text, limit: size }, ({ [argument]: id, limit = 5 }) => {
      const end = indexAfter(id) + limit;
      return structured({ deals: DEALS.slice(indexAfter(id), end), ...offer(DEALS[end] && DEALS[end - 1 + ahead].id) });
    });

  test('passes if that is the last id of the page', async () => {
    const { list, findings } = await check(0);
    expect([list.items, findings]).toEqual([23, {}]);
  });

  test('fails if it is the id after that, though the last id would lead on', async () => {
    expect((await check(1)).findings).toMatchObject({ 'tool/page-size': 'fail' });
  });
});

test('a cursor that is said to be an id is still followed where page 2 drops the filter', async () => {
  const own = DEALS.filter(({ owner_id }) => owner_id === 0);
  const { list, findings } = await checkTool({ starting_after: text, limit: size }, ({ starting_after, limit = 5 }) => {
    const rest = starting_after === undefined ? own : DEALS.slice(indexAfter(starting_after));
    return structured({ data: rest.slice(0, limit), has_more: rest.length > limit });
  });
  expect([list.convention, findings]).toEqual([
    expect.stringContaining('next=data.-1.id'),
    { 'tool/page-size': 'fail' },
  ]);
});

test.each([
  [0, {}],
  [1, { 'tool/page-size': 'fail' }],
])('a cursor in the last cell of a CSV table, which skips %i rows, is followed', async (skipped, expected) => {
  const { list, findings } = await checkTool(CURSOR, ({ cursor, limit = 5 }) => {
    const start = cursor === undefined ? 0 : indexAfter(String(cursor).replace(/^past-/, '') || '?') + skipped;
    const cursorOn = (n) => (n === limit - 1 && DEALS[start + limit] ? `past-${DEALS[start + n].id}` : '');
    const rows = DEALS.slice(start, start + limit).map(
      ({ id, title }, n) => `${id},"${title},\nin full",${cursorOn(n)}`,
    );
    return inLines('MsgID,Text,Cursor', rows, '');
  });
  expect([list.convention, findings]).toEqual([expect.stringContaining('next=-1.Cursor'), expected]);
});
