import { describe, expect, test } from 'vitest';
import {
  afterCursor,
  CURSOR,
  checkTool,
  fromOffset,
  inText,
  OFFSET,
  ROWS,
  structured,
} from '../support/tool-servers.js';

const withPaging = (properties, call, paging) => checkTool(properties, call, { tool: { paging }, runs: 5 });

describe('--tool-paging KEY= turns a slot off', () => {
  const byOffset =
    (more) =>
    ({ offset, limit }) =>
      structured({ items: fromOffset(offset, limit), ...more });
  const sameIds = ({ offset, limit }) =>
    structured({
      items: fromOffset(
        offset,
        limit,
        ROWS.map((row) => ({ ...row, id: row.id % 20 })),
      ),
    });

  test('id, whose field is not unique, which accuses nobody', async () => {
    expect(Object.values((await withPaging(OFFSET, sameIds, {})).findings)).not.toContain('fail');
    const { findings, list } = await withPaging(OFFSET, sameIds, { id: '' });
    expect({ findings, items: list.items }).toEqual({ findings: {}, items: 23 });
  });

  test.each([
    ['total', byOffset({ total: 950 })],
    ['hasMore', byOffset({ hasMore: false })],
    ['next', byOffset({ nextOffset: 5 })],
  ])('%s, whose field means something else', async (slot, call) => {
    expect(Object.values((await withPaging(OFFSET, call, {})).findings)).toContain('fail');
    const { errors, findings, list } = await withPaging(OFFSET, call, { [slot]: '' });
    expect({ errors, findings, items: list.items }).toEqual({ errors: [], findings: {}, items: 23 });
    expect(list.convention).not.toContain(`${slot}=`);
  });

  test.each([
    ['size', 'limit', OFFSET, byOffset()],
    ['offset', 'offset', OFFSET, byOffset()],
    ['cursor', 'cursor', CURSOR, ({ limit }) => structured({ items: fromOffset(0, limit) })],
  ])('%s, whose argument is then never sent', async (slot, argument, properties, call) => {
    const { errors, calls, list } = await withPaging(properties, call, { [slot]: '' });
    expect({ errors, items: list.items }).toEqual({ errors: [], items: 23 });
    expect(calls.filter((args) => argument in args)).toEqual([]);
  });
});

describe('--tool-paging items', () => {
  const ofOwner = (rows, owner) => rows.filter(({ owner_id }) => owner_id === owner);
  const FORMS = {
    'mine,theirs': (rows) => ({ mine: ofOwner(rows, 0), theirs: [...ofOwner(rows, 1), ...ofOwner(rows, 2)] }),
    'groups.*.rows': (rows) => ({ groups: [0, 1, 2].map((owner) => ({ owner, rows: ofOwner(rows, owner) })) }),
    'byId.*': (rows) => ({ byId: Object.fromEntries(rows.map((row) => [`r${row.id}`, row])) }),
  };
  const serving =
    (form, all) =>
    ({ cursor, limit }) => {
      const { rows, next } = afterCursor(cursor, limit, all);
      return structured({ ...form(rows), owners: [{ id: 0 }, { id: 1 }], total: 23, nextCursor: next });
    };

  test.each(Object.keys(FORMS))('=%s reads every item, and sees one that is lost', async (items) => {
    const { errors, findings, list } = await withPaging(CURSOR, serving(FORMS[items], ROWS), { items });
    expect({ errors, findings, items: list.items }).toEqual({ errors: [], findings: {}, items: 23 });
    expect(list.convention).toContain(`items=${items}`);
    const lossy = await withPaging(CURSOR, serving(FORMS[items], ROWS.toSpliced(7, 1)), { items });
    expect(lossy.findings).toEqual({ 'tool/totals': 'fail' });
  });

  test('names the one of several places that is not there', async () => {
    const { errors } = await withPaging(CURSOR, serving(FORMS['mine,theirs'], ROWS), { items: 'mine,ours' });
    expect(errors).toEqual([expect.stringContaining('no array at "ours"')]);
  });
});

test.each([
  ['an empty array', structured({ items: [], total: 0 })],
  ['JSON that leaves its array out', structured({ total: 0 })],
  ['a sentence', inText('No results found.')],
  ['no content', { content: [] }],
  ['an empty element', inText('<results count="0"></results>')],
])('%s is called empty, and is no finding', async (_name, result) => {
  const { errors, findings, list } = await checkTool(CURSOR, () => result, { only: ['walk', 'tool'] });
  expect(findings).toEqual({});
  expect(errors[0] ?? list.convention).toMatch(/result (of search )?is empty/);
});
