import { expect, test } from 'vitest';
import { checkTool, fromOffset, inLines, inText, integer, OFFSET, rowsOf } from '../support/tool-servers.js';

const STATES = ['To do', 'In progress', 'Done'];
const TASKS = rowsOf(47);
const BY_STATE = TASKS.toSorted((a, b) => a.owner_id - b.owner_id);

const groupsOf = (rows, heading, line) =>
  STATES.map((state, n) => [heading(state), ...rows.filter(({ owner_id }) => owner_id === n).map(line)]).filter(
    ({ length }) => length > 1,
  );
const indented = (rows) =>
  groupsOf(
    rows,
    (state) => `${state}:`,
    ({ id, title }) => `  ${id % 4 ? '[HIGH] ' : ''}TASK-${id} - ${title}`,
  );
const bullets = (rows, heading) => groupsOf(rows, heading, ({ id, title }) => `- ${title} (TASK-${id})`);
const apart = (groups) => inText(...groups.map((group) => group.join('\n')));

const FORMS = {
  'indented lines, a block a group': (rows) => apart(indented(rows)),
  'indented lines with no blank line': (rows) => inLines(indented(rows)),
  'bullets under headings': (rows) => apart(bullets(rows, (state) => `## ${state}`)),
  'bullets under bold lines': (rows) => apart(bullets(rows, (state) => `**${state}**`)),
};
const orNone = (render, rows) => (rows.length > 0 ? render(rows) : inText('No tasks found.'));

test.each(Object.entries(FORMS))('%s, with only a limit, are read whole', async (_, render) => {
  const { list, findings, errors } = await checkTool(
    { limit: { ...integer, minimum: 1, maximum: 1000 } },
    ({ limit }) => render(BY_STATE.slice(0, limit)),
  );
  expect([list?.items, findings, errors]).toEqual([47, {}, []]);
});

test.each(Object.entries(FORMS))('%s may be grouped after the page is cut', async (_, render) => {
  const { list, findings, errors } = await checkTool(OFFSET, ({ offset, limit }) =>
    orNone(render, fromOffset(offset, limit, TASKS)),
  );
  expect([list?.items, findings, errors]).toEqual([47, {}, []]);
});

test.each(Object.entries(FORMS))('%s fail if an item is lost between pages', async (_, render) => {
  const { findings } = await checkTool(OFFSET, ({ offset, limit }) =>
    orNone(render, fromOffset(offset, limit, offset > 0 ? BY_STATE.slice(1) : BY_STATE)),
  );
  expect(Object.values(findings)).toContain('fail');
});

test('one group is not taken for the whole list where the items have no mark', async () => {
  const plain = (rows) =>
    groupsOf(
      rows,
      (state) => state,
      ({ id, title }) => `${id % 4 ? '[HIGH] ' : ''}${title}`,
    );
  const { lists, errors } = await checkTool({ limit: { ...integer, minimum: 1, maximum: 1000 } }, ({ limit }) =>
    apart(plain(BY_STATE.slice(0, limit))),
  );
  expect([lists, errors]).toEqual([[], [expect.stringContaining('was not understood')]]);
});

test('three paragraphs of two lines, where the smallest size is 2, are not the two lines of the first', async () => {
  const rows = ['amber birch', 'cedar delta', 'ember fjord'].map((title, n) => `${title}\nIt is filed as ${n + 1}.\n`);
  const { list, findings } = await checkTool(
    { offset: integer, limit: { type: 'integer', enum: [2, 20], default: 20 } },
    ({ offset, limit = 20 }) => orNone((page) => inLines('Results:', page), fromOffset(offset, limit, rows)),
  );
  expect([findings, list.items]).toEqual([{}, 3]);
});

test('indented numbered items above a footer with bullets are the items', async () => {
  const item = ({ id }, n) => `  ${n + 1}. Message ID: m${id}\n     Thread ID: t${id % 3}\n`;
  const { list, findings } = await checkTool(OFFSET, ({ offset, limit }) =>
    orNone(
      (rows) => inLines('MESSAGES:', rows.map(item), 'USAGE:', '  • Pass the ids to read()', '  • Or to thread()'),
      fromOffset(offset, limit, TASKS),
    ),
  );
  expect([findings, list.items]).toEqual([{}, 47]);
});

test.each([
  ['bullets under headings', 'inconclusive', FORMS['bullets under headings']],
  [
    'lines below a count',
    'fail',
    (rows) =>
      inLines(
        `[showing ${rows.length} of 47 lines]`,
        '',
        rows.map(({ title }) => title),
      ),
  ],
])('%s that are one too few at every size end as %s', async (_, status, render) => {
  const { findings } = await checkTool({ page: integer, limit: OFFSET.limit }, ({ page = 1, limit = 5 }) =>
    orNone(render, fromOffset((page - 1) * limit, limit, TASKS).slice(0, limit - 1)),
  );
  expect(findings['tool/page-size']).toBe(status);
});

test('a text whose first page is lost fails, though its largest page is then empty', async () => {
  const page = { ...integer, minimum: 1, default: 1 };
  const { findings } = await checkTool({ page, limit: OFFSET.limit }, ({ page = 1, limit = 5 }) =>
    orNone(FORMS['bullets under headings'], fromOffset(page * limit, limit, TASKS)),
  );
  expect(findings).toMatchObject({ 'tool/page-size': 'fail' });
});

test.each([
  [0, [47, false]],
  [1, [46, true]],
])(
  'a padded table whose ages tick, and which skips %i rows, is judged by its other columns',
  async (skipped, expected) => {
    let seconds = 0;
    const { findings, list } = await checkTool(OFFSET, ({ offset = 0, limit }) => {
      const names = fromOffset(offset, limit, TASKS.slice(offset > 0 ? skipped : 0)).map(({ id }) => `web-${id ** 3}`);
      const width = Math.max(...names.map(({ length }) => length)) + 3;
      const row = (name) => `${name.padEnd(width)}Running   ${seconds++}s`;
      return orNone((page) => inLines(`${'NAME'.padEnd(width)}STATUS    AGE`, page.map(row)), names);
    });
    expect([list.items, Object.values(findings).includes('fail')]).toEqual(expected);
  },
);

test.each([
  ['squares as bullets', (rows) => rows.flatMap(({ id, title }) => [`■ ${title}`, ...(id % 3 ? [] : ['　急ぎ'])]), {}],
  [
    'lines that begin with a time, and some that go on',
    (rows) =>
      rows.flatMap(({ id, title }) => [
        `[2026-03-01T08:${10 + id}:00Z] ${title}`,
        ...(id % 3 ? [] : [`and more on ${title}`]),
      ]),
    {},
  ],
  [
    'a title and a footer under headings of one level',
    (rows) => [
      '# Tasks',
      ...rows.flatMap(({ id, title }) => ['', `## ${title}`, `Filed as ${id}`]),
      '',
      '# Using this',
      '',
      'Open one by its id.',
    ],
    {},
  ],
  [
    'a note below the last page',
    (rows, isLast) => [...rows.map(({ title }) => title), ...(isLast ? ['', 'Archived rows are left out.'] : [])],
    { limit: { ...integer, maximum: 100 } },
  ],
  [
    'a line after the last fence',
    (rows, isLast) => ['```', ...rows.map(({ title }) => title), '```', isLast ? '(end of file)' : '(more below)'],
    { limit: { ...integer, maximum: 20 } },
  ],
])('a text with %s has its items and no others', async (_, render, more) => {
  const { list, findings } = await checkTool({ offset: integer, ...more }, ({ offset = 0, limit = 5 }) =>
    offset > TASKS.length || limit > more.limit?.maximum
      ? { ...inLines('Out of range'), isError: true }
      : inLines(render(fromOffset(offset, limit, TASKS), offset + limit >= TASKS.length)),
  );
  expect([findings, list.items]).toEqual([{}, 47]);
});
