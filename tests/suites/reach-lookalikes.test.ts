import { expect, test } from 'vitest';
import { findingsIn } from '../support/memory.js';
import {
  afterCursor,
  CURSOR,
  checkTools,
  inLines,
  inText,
  rowsOf,
  size,
  text,
  toolNamed,
} from '../support/tool-servers.js';

const ALL = rowsOf(60).map((row, n) => ({ ...row, state: n % 3 === 0 ? 'closed' : 'open' }));
const STATE = { state: { enum: ['open', 'closed'] } };
const inState = (state) => ALL.filter((row) => state === undefined || row.state === state);
const heavy = (rows) => rows.map((row) => ({ ...row, body: 'word '.repeat(400) }));
const cutAt25 =
  (beside) =>
  ({ state }) => {
    const all = inState(state);
    return inText({ rows: all.slice(0, 25), ...beside(all.length > 25) });
  };

function inBothForms(write) {
  return ({ cursor, limit }) => {
    const { rows, next } = afterCursor(cursor, limit || undefined);
    return { ...write(rows, next), structuredContent: { rows, nextCursor: next } };
  };
}
const bullets = (rows) => rows.map(({ id, title }) => `- ${title} (id: ${id})`);
const bySize =
  (beside) =>
  ({ limit = 5 }) =>
    inText({ rows: ALL.slice(0, Math.min(limit, 100)), ...beside });
const byCursor =
  (rows) =>
  ({ cursor, limit }) => {
    const page = afterCursor(cursor, limit || undefined, rows);
    return inText({ rows: page.rows, nextCursor: page.next });
  };

/** Each correct tool stands beside the nearest faulty one, so that its pass is known to mean something. */
test.each([
  {
    name: 'a cut with a sign of it in another language',
    properties: STATE,
    sound: cutAt25((isCut) => (isCut ? { hinweis: 'Liste gekürzt' } : {})),
    faulty: cutAt25(() => ({ hinweis: 'Alles gut' })),
    finding: { 'tool/cut': 'warn' },
  },
  {
    name: 'a tool that gives open items by default',
    properties: STATE,
    sound: ({ state = 'open' }) => inText({ rows: inState(state) }),
    faulty: cutAt25(() => ({})),
    finding: { 'tool/cut': 'warn' },
  },
  {
    name: 'a wider query that fills the page with other items',
    properties: STATE,
    sound: ({ state }) => inText({ rows: (state ? ALL : inState('closed')).slice(0, 20) }),
    faulty: cutAt25(() => ({})),
    finding: { 'tool/cut': 'warn' },
  },
  {
    name: 'a total that a larger size reaches',
    properties: { limit: { ...size, maximum: 100 } },
    sound: bySize({ total: 60 }),
    faulty: bySize({ total: 600 }),
    finding: { 'tool/totals': 'warn' },
  },
  {
    name: 'a text in prose that has the items and the cursor',
    properties: CURSOR,
    sound: inBothForms((rows, next) => inLines(bullets(rows), next && `Go on with cursor=${next}`)),
    faulty: inBothForms((rows) => inLines(bullets(rows))),
    finding: { 'host/both-forms': 'warn' },
  },
  {
    name: 'a page that is large only at a size that the caller chose',
    properties: CURSOR,
    sound: byCursor(heavy(ALL)),
    faulty: ({ cursor, limit = 30 }) => byCursor(heavy(ALL))({ cursor, limit }),
    finding: { 'host/fits': 'warn' },
  },
])('$name passes', async ({ properties, sound, faulty, finding }) => {
  const findingsOf = async (call) => {
    const { lists } = await checkTools([toolNamed('list_rows', properties, call)], { explore: true });
    return findingsIn(lists.flatMap(({ checks }) => checks));
  };
  expect([await findingsOf(sound), await findingsOf(faulty)]).toEqual([{}, finding]);
});

test.each([
  [['app'], {}],
  [['model', 'app'], { 'host/fits': 'warn' }],
])('a large reply of a tool that is visible to %j', async (visibility, findings) => {
  const tool = toolNamed('list_rows', {}, () => inText({ rows: heavy(ALL) }), { _meta: { ui: { visibility } } });
  const { lists } = await checkTools([tool], { explore: true });
  expect(findingsIn(lists.flatMap(({ checks }) => checks))).toEqual(findings);
});

test('a search may say that it has more than it ranks', async () => {
  const call = ({ query = '' }) => {
    const hits = ALL.filter(({ title }) => `${title} name`.includes(query));
    return inText({ rows: hits.slice(0, 10), total: hits.length });
  };
  const inputSchema = { type: 'object', properties: { query: text }, required: ['query'] };
  const run = await checkTools([toolNamed('search_rows', {}, call, { inputSchema })], { explore: true });
  expect([run.findings, run.result('tool/totals').message]).toEqual([{}, expect.stringContaining('ranking')]);
});

test('a plan is kept by a tool that now pages in another way', async () => {
  const plan = { list_rows: { pages: true } };
  const statusWith = async (tool) => (await checkTools([tool], { explore: true, plan })).result('plan/kept').status;
  const byPage = ({ page = 1 }) => inText({ rows: page < 1 ? [] : ALL.slice(25 * page - 25, 25 * page) });
  expect(await statusWith(toolNamed('list_rows', { page: { type: 'integer', minimum: 1 } }, byPage))).toBe('pass');
  expect(await statusWith(toolNamed('list_records', CURSOR, byCursor(ALL)))).toBe('fail');
});
