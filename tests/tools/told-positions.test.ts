import { describe, expect, test } from 'vitest';
import { invalid } from '../support/memory.js';
import {
  afterCursor,
  checkTool,
  fromOffset,
  inLines,
  integer,
  ROWS,
  rowsOf,
  size,
  structured,
  text,
  whole,
} from '../support/tool-servers.js';

describe('a time that the result tells for an argument', () => {
  const since = { type: 'string', format: 'date-time' };
  const eventsWith = (tie) =>
    ROWS.map(({ id, title }) => ({
      title,
      at: `2026-03-${String(id === tie ? id - 1 : id).padStart(2, '0')}T08:00:00Z`,
    }));
  function run(events, wayOn = (last) => `Weiter mit since=${last.at}`) {
    return checkTool({ since, limit: size }, ({ since: from = '', limit = 5 }) => {
      if (typeof from !== 'string') invalid();
      const rest = events.filter(({ at }) => at > from);
      const page = rest.slice(0, limit);
      return inLines(
        page.map(({ at, title }) => `- ${at} ${title}`),
        rest.length > limit && wayOn(page.at(-1)),
      );
    });
  }

  test('is its position', async () => {
    const { list, findings } = await run(eventsWith());
    expect([list.items, list.pages > 1, findings]).toEqual([23, true, {}]);
  });

  test('shows a tie that is lost', async () => {
    expect(Object.values((await run(eventsWith(6))).findings)).toContain('fail');
  });

  test.each([0, 1])('is not tried if it echoes a default that moves by %i minutes a call', async (step) => {
    let minute = 10;
    const now = () => {
      minute += step;
      return new Date(Date.UTC(2026, 0, 1, 0, minute)).toISOString();
    };
    const { calls } = await checkTool({ since, limit: size }, ({ limit }) =>
      inLines(
        `Filter: since=${now()}`,
        fromOffset(0, limit).map(({ title }) => `- ${title}`),
      ),
    );
    expect(calls.filter((args) => args.since !== undefined)).toEqual([]);
  });
});

test.each([
  ['follows', (after) => Number(after ?? 0), {}],
  ['is ignored', () => 0, { 'walk/terminates': 'fail' }],
])('an argument that the result hands a next value for, and that %s, is the position', async (_, startOf, expected) => {
  const { findings } = await checkTool({ after_id: text }, ({ after_id: after }) => {
    const items = fromOffset(startOf(after));
    return structured({ items, total: 23, next_after_id: items.at(-1)?.id < 23 ? String(items.at(-1).id) : null });
  });
  expect(Object.fromEntries(Object.entries(findings).filter(([id]) => id.startsWith('walk/')))).toEqual(expected);
});

test('a token that is told for a likely cursor, and then refused, is no pass', async () => {
  const described = { ...text, description: 'The cursor of the previous page.' };
  const { errors } = await checkTool({ resume: described, limit: size }, ({ resume, limit }) => {
    if (resume !== undefined) return { ...inLines('Unknown token'), isError: true };
    const { rows, more } = afterCursor(undefined, limit);
    return inLines(
      rows.map(({ title }) => `- ${title}`),
      more && `Cut short, continue token: c2VlbjpyaWdodA${rows.length}`,
    );
  });
  expect(errors).toEqual([expect.stringContaining('resume may be a position')]);
});

test.each([
  ['gives a second page', (start, limit) => start + limit, []],
  ['gives none', (_, limit) => limit, [expect.stringContaining('retstart may be a position')]],
])('a likely offset that %s', async (_, endOf, errors) => {
  const run = await checkTool({ retstart: integer, limit: size }, ({ retstart = 0, limit = 5 }) =>
    structured({ items: ROWS.slice(whole(retstart, 0), endOf(retstart, limit)), total: 23 }),
  );
  expect([run.errors, run.findings]).toEqual([errors, {}]);
});

test('a number in a text is tried as a cursor that takes numbers', async () => {
  const { list, findings } = await checkTool({ cursor: integer, limit: size }, ({ cursor = 7000, limit = 5 }) => {
    const start = whole((whole(cursor, 7000) - 7000) / 13, 0);
    const rows = fromOffset(start < 23 ? start : invalid(), limit).map(({ title }) => `- ${title}`);
    return inLines(rows, start + limit < 23 && ['', `Fortsetzung ${7000 + 13 * (start + limit)}`]);
  });
  expect([list.items, list.pages > 1, findings['tool/page-size']]).toEqual([23, true, undefined]);
});

test('a first page that moves with the size fails, however much its items weigh', async () => {
  const rows = rowsOf(70).map((row) => ({ ...row, body: 'text '.repeat(row.id > 50 ? 90 : 1) }));
  const { findings } = await checkTool({ page: { ...integer, minimum: 1 }, limit: size }, ({ page = 1, limit = 5 }) =>
    structured({ items: fromOffset(whole(page, 1) * limit, limit, rows) }),
  );
  expect(Object.values(findings)).toContain('fail');
});

test.each([
  [0, false],
  [1, true],
])('an offset that is told in angle brackets, and is %i too high, is followed', async (slip, fails) => {
  const { findings } = await checkTool({ offset: integer, limit: size }, ({ offset = 0, limit = 5 }) =>
    inLines(
      fromOffset(offset, limit).map(({ title }) => `- ${title}`),
      offset + limit < 23 && ['', `<truncated: call again with offset=${offset + limit + slip}>`],
    ),
  );
  expect(Object.values(findings).includes('fail')).toBe(fails);
});

describe('a time that is told for polling, and not for paging,', () => {
  const since = { type: 'string', format: 'date-time' };
  const newestFirst = ROWS.map(({ id, title }) => ({
    id,
    title,
    at: `2026-03-${String(30 - id).padStart(2, '0')}T08:00:00Z`,
  }));
  const inProse = (rows, mark) =>
    inLines(
      rows.map(({ at, title }) => `- ${at} ${title}`),
      '',
      `For newer rows, use since=${mark}`,
    );

  test.each([
    ['in a sentence', inProse],
    ['in a field', (items, mark) => structured({ items, next_since: mark })],
  ])('%s accuses nobody', async (_, render) => {
    const { findings, errors } = await checkTool({ since, limit: size }, ({ since: from = '', limit = 5 }) => {
      if (typeof from !== 'string') invalid();
      return render(newestFirst.filter(({ at }) => at > from).slice(0, limit), newestFirst[0].at);
    });
    expect([errors, findings]).toEqual([[], {}]);
  });
});
