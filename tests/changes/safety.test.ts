import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkServer } from '../../api/index.js';
import { check, cli, scratch, shop } from '../support/cli.js';
import { checkInMemory } from '../support/memory.js';
import { checkNotebook, notebook } from '../support/notebooks.js';

const checkWith = (book, hooks, handlers = book.asMethod) =>
  checkInMemory(() => handlers, { only: ['change'], timeout: 200, ...book.hooks, ...hooks });
const ours = ({ store }) => store.notes.filter(({ title }) => title.includes('pagecheck'));

test('the steps name the change, and the picture shows it between its pages', async () => {
  const { result } = await checkNotebook({ paging: 'offset', sort: 'newest first' });
  const { steps, walk } = result('change/exactly-once');
  expect(steps).toEqual([
    'Read page 1.',
    expect.stringMatching(/^Delete "notes:\/\/\d+", which was on page 1\.$/),
    expect.stringMatching(/^Read page 2: "notes:\/\/\d+" never comes\.$/),
  ]);
  expect(walk.blocks[0]).toMatchObject({ changeAfter: '1 deleted', lostAfter: 1 });
});

test('with no way to delete, few are inserted, and they are named', async () => {
  const run = await checkNotebook({ paging: 'offset', sort: 'by title' }, { delete: undefined });
  expect(run.result('change/exactly-once').message).toMatch(/^After an insert between two pages, .* comes twice/);
  expect(run.left.length).toBeLessThanOrEqual(4);
  expect(run.notes).toEqual([expect.stringContaining(`we left ${run.left.length} items that this run inserted`)]);
  expect(run.notes[0]).toContain(`notes://${run.left[0].id}`);
});

test('tokens sort before, among and after the items', async () => {
  const { book } = await checkNotebook({ sort: 'by title' }, { delete: undefined });
  const marks = book.store.notes.map(({ title }) => (title.includes('pagecheck') ? 'T' : '.')).join('');
  expect(marks).toMatch(/^T+\.+T+\.+T$/);
});

describe('the run stops with the cause, and deletes nothing of the user, when', () => {
  test.each([
    ['an insert never shows', () => ({ insert() {} }), /no new item with the token \w+ showed in resources\/list/],
    [
      'an insert fails',
      () => ({ insert: () => Promise.reject(new Error('disk full')) }),
      /insert function failed: disk full/,
    ],
    [
      'an insert brings two items',
      (book) => ({ insert: (token) => [book.add(token), book.add(`Log of ${token}`)] }),
      /several items/,
    ],
    [
      'an insert only edits an item',
      ({ store }) => ({ insert: (token) => Object.assign(store.notes[0], { title: token }) }),
      /has changed or replaced "notes:\/\/1"/,
    ],
    ['a delete does nothing', () => ({ delete() {} }), /is still in resources\/list/],
  ])('%s', async (_name, hooksFor, cause) => {
    const book = notebook();
    const { errors, findings } = await checkWith(book, hooksFor(book));
    expect(errors[0]).toMatch(cause);
    expect([findings, book.deleted]).toEqual([{}, []]);
    expect(ours(book).length).toBeLessThanOrEqual(2);
  });

  test('an insert pushes an older item out', async () => {
    const book = notebook();
    const { errors } = await checkWith(book, { insert: (token) => book.remove(book.add(token) - 25) });
    expect(errors).toEqual([expect.stringContaining('"notes://1" is gone')]);
    expect([book.store.notes.length, ours(book)]).toEqual([24, []]);
  });
});

test('a hook that fails in mid-run leaves nothing behind', async () => {
  const book = notebook();
  let inserts = 0;
  const { errors } = await checkWith(book, {
    insert: (token) => (++inserts > 6 ? Promise.reject(new Error('quota')) : book.add(token)),
  });
  expect(errors).toEqual(['The insert function failed: quota.', expect.stringMatching(/1 insert\. Look for "\w+993"/)]);
  expect(ours(book)).toEqual([]);
});

test('what cannot be deleted is named', async () => {
  const book = notebook();
  let deletes = 0;
  const { errors } = await checkWith(book, {
    delete: ({ item }) => (++deletes > 1 ? Promise.reject(new Error('locked')) : book.remove(item.id)),
  });
  expect(errors.at(-1)).toMatch(
    new RegExp(`^Could not remove ${ours(book).length} items that this run inserted, holding "pagecheck.*locked`),
  );
  expect(ours(book).length).toBeGreaterThan(10);
  expect(ours(book).filter(({ title }) => !errors.at(-1).includes(title))).toEqual([]);
});

test('nothing is inserted into a list that is faulty at rest', async () => {
  const book = notebook();
  const repeating = (params) => ({
    ...book.asMethod['resources/list'](params),
    resources: [{ uri: 'a' }, { uri: 'a' }],
  });
  await checkWith(book, { insert: () => expect.unreachable() }, { 'resources/list': repeating }).then(({ errors }) =>
    expect(errors).toEqual([]),
  );
});

test('the values of a server reach a shell line only as variables', async () => {
  const { file } = scratch();
  const book = notebook();
  const hostile = `'; touch ${file('hacked')}; "$(touch ${file('hacked')})`;
  const hooks = {
    insert: (token) => book.add(`${token}${hostile}`),
    delete: undefined,
    deleteCommand: `printf %s "$PAGECHECK_ITEM" > ${file('item')}; exit 3`,
  };
  const { errors } = await checkWith(book, { ...hooks, timeout: 5000 });
  expect(errors[0]).toBe('The --delete-command exited with code 3.');
  expect([JSON.parse(readFileSync(file('item'), 'utf8')).name.endsWith(hostile), existsSync(file('hacked'))]).toEqual([
    true,
    false,
  ]);
});

const DEEP = `{"a":${'['.repeat(20_000)}${']'.repeat(20_000)}}`;

test.each([
  [['--delete', 'remove {"id":"{id}"}'], 'a delete needs --insert'],
  [['--insert', 'add {"title":"x"}'], 'need {token}'],
  [['--insert', 'add {"title":{token}}'], 'A placeholder stands in quotes'],
  [['--insert', 'add {"t":"{token}"}', '--delete', 'remove {"id":1}'], 'only our own item is deleted'],
  [['--insert-command', 'add {token}'], 'Write "$PAGECHECK_TOKEN"'],
  [['--insert-command', 'add %PAGECHECK_TOKEN%'], 'Write "$PAGECHECK_TOKEN"'],
  [['--tool', 'a', '--tool-args', DEEP], '--tool-args is nested more than 500 levels'],
  [['--insert', `add ${DEEP}`], '--insert is nested more than 500 levels'],
  [['--other-header', 'A: b'], 'use --other-env'],
  [['--replica', 'http://127.0.0.1:9/mcp'], '--replica is for a server at a URL'],
])('misuse %# is refused before anything starts', async (flags, cause) => {
  expect(await cli([...flags, '--', 'no-such-server'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(cause),
  });
});

test('a placeholder that the item lacks is exit 2, and the command of a finding repeats the hooks', async () => {
  const flags = [
    '--list',
    'resources/list',
    '--only',
    'change',
    '--insert',
    'add_book {"title":"{token}"}',
    '--delete',
  ];
  const lacking = await check([...flags, 'remove_book {"uri":"{item.isbn}"}', '--', ...shop()]);
  expect([lacking.exitCode, lacking.report.errors[0].message]).toEqual([
    2,
    '--delete needs {item.isbn}, which the inserted item lacks.',
  ]);
  const faulty = await check([
    ...flags,
    'remove_book {"uri":"{item.uri}"}',
    '--',
    ...shop('--fault', 'counts-from-start'),
  ]);
  expect(faulty.result('change/exactly-once').reproduce).toContain(
    `--insert 'add_book {"title":"{token}"}' --delete 'remove_book {"uri":"{item.uri}"}'`,
  );
});

test('the API takes functions and nothing else, and trouble in one era keeps the other from writing', async () => {
  const [command, ...args] = shop('--era', 'dual');
  const tokens = [];
  const report = await checkServer({
    command,
    args,
    only: ['change'],
    timeout: 200,
    insert: (token) => tokens.push(token),
  });
  expect(report.errors[0].message).toContain('no new item');
  expect([report.runs.length, tokens.length, report.errors.at(-1).message]).toEqual([
    2,
    1,
    expect.stringContaining('in this era'),
  ]);
  await expect(checkServer({ command, insert: 'add_book' })).rejects.toThrow('"insert" is wrong');
});
