import { describe, expect, test } from 'vitest';
import { integer, rows, text, times } from '../support.js';
import {
  afterId,
  byCursor,
  byOffset,
  CURSOR,
  decided,
  limit,
  lines,
  OFFSET,
  pageAt,
  ROWS,
  said,
  slice,
} from './support.js';

const cases = (table) =>
  test.each(table)('%s', async (_name, properties, call, expected, options = {}) => {
    expect(await said(properties, call, options)).toMatch(expected);
  });
const stuck =
  (more = undefined, all = ROWS) =>
  (args) =>
    pageAt(0, args.limit, more, all);
const LONG = rows(60);
const OTHERS = times(60, (n) => ({ id: 9000 + n, title: 'Other' }));
const bullets = (size, footer = undefined, all = ROWS) =>
  lines(
    slice(0, size, all).map(({ title }) => `- ${title}`),
    '',
    footer,
  );

describe('a cursor that was not found', () => {
  const noisy =
    (more, all = ROWS) =>
    (args, n) =>
      stuck(() => ({ mark: `m-${n}`, ...more }), all)(args);
  const TOKEN = 'abcdefghijklmnop';
  const skipping = (args) => pageAt(args.cursor ? afterId(args.cursor) + 4 : 0, args.limit);

  cases([
    [
      'may be a field that is not ruled out',
      CURSOR,
      noisy(),
      /no cursor that we could find. Give --tool-paging next=mark\.$/,
    ],
    ['may be there if a flag says more', { cursor: text }, noisy({ hasMore: true }), 'next=mark'],
    ['may be there if a total says more', { cursor: text }, noisy({ total: 6 }), 'next=mark'],
    ['is not looked for if the total is reached', { cursor: text }, noisy({ total: 5 }), /^cursor=cursor/],
    ['is not looked for if the flag says no more', { cursor: text }, noisy({ hasMore: false }), /^cursor=cursor/],
    ['may be an id that moves the page too far', CURSOR, skipping, /next=PATH\.$/],
    ['is missing if the id does nothing', CURSOR, stuck(), /^cursor=cursor/],
    [
      'is missing if only another argument is open',
      { ...CURSOR, x: text },
      (args, n) => (args.cursor ? undefined : noisy()(args, n)),
      /^cursor=cursor/,
    ],
    ['may be a long token in a text', CURSOR, (args) => bullets(args.limit, TOKEN), /next=REGEX\.$/],
    ['is missing from a text with none', CURSOR, (args) => bullets(args.limit), /^cursor=cursor/],
    [
      'is missing from JSON with a long word in its items',
      CURSOR,
      stuck(
        undefined,
        ROWS.map((row) => ({ ...row, title: TOKEN })),
      ),
      /^cursor=cursor/,
    ],
    [
      'is missing if the user’s function gives none',
      CURSOR,
      (args) => bullets(args.limit, TOKEN),
      /^cursor=cursor/,
      { paging: { read: ({ content }) => ({ items: content[0].text.match(/Row \d+/g) }) } },
    ],
    [
      'is not looked for once it is turned off',
      CURSOR,
      (args) => bullets(args.limit, TOKEN),
      /^cursor=cursor/,
      { paging: { next: '' } },
    ],
  ]);
});

describe('a tool has no position', () => {
  const NONE = 'no position';
  const picking =
    (name, all = ROWS, more = undefined) =>
    (args) =>
      stuck(more, args[name] === undefined ? all : OTHERS)(args);
  const UNTRIED = { allowsTrials: false };
  const doubt = (name, ...styles) =>
    new RegExp(
      `its argument ${name} may be a position.* Give ${styles.map((style) => `--tool-paging ${style}`).join(' or ')}\\.$`,
    );
  const NUMBER = doubt('x', 'offset=x', 'page=x', '(offset|page)=');

  cases([
    ['if it has only a size', { limit }, stuck(), NONE],
    ['if it has only a total', {}, stuck(() => ({ total: 23 })), NONE],
    ['if it has only a flag', {}, stuck(() => ({ hasMore: false })), NONE],
    ['but must show that it pages', {}, stuck(), /none of its arguments moves the page.*pages\.$/],
    ['but must have items to show it', {}, stuck(undefined, []), 'is empty'],
    ['if its other arguments do nothing', { x: integer, y: text, limit }, stuck(undefined, LONG), NONE],
    ['if a number picks other items of a list that is whole', { x: integer, limit }, picking('x'), NONE],
    ['unless that list may go on', { x: integer, limit }, picking('x', LONG), NUMBER],
    [
      'unless its flag says that it goes on',
      { x: integer, limit },
      picking('x', ROWS, () => ({ hasMore: true })),
      NUMBER,
    ],
    ['unless its total says that it goes on', { x: integer, limit }, picking('x', ROWS, () => ({ total: 24 })), NUMBER],
    ['if its total is that of the whole list', { x: integer, limit }, picking('x', ROWS, () => ({ total: 23 })), NONE],
    ['if an id picks other items', { x: text, limit }, picking('x', LONG), NONE],
    [
      'unless another field does',
      { x: text, limit },
      picking('x', LONG, (end) => ({ mark: `m-${end}` })),
      doubt('x', 'cursor=x', 'cursor='),
    ],
    ['unless a number shifts the page', { x: integer, limit }, (args) => pageAt(args.x ? 9 : 0, args.limit), NUMBER],
    [
      'unless a likely offset picks other items',
      { start: integer, limit },
      picking('start'),
      doubt('start', 'offset=start', 'page=start', 'offset='),
    ],
    ['if a likely offset does nothing', { start: integer, limit }, stuck(undefined, LONG), NONE],
    ['if a likely cursor picks other items', { since_id: text, limit }, picking('since_id', LONG), NONE],
    [
      'unless a likely cursor does nothing, and the list may go on',
      { since_id: text, limit },
      stuck(undefined, LONG),
      doubt('since_id', 'cursor=since_id', 'cursor='),
    ],
    ['if a likely cursor does nothing, and the list is whole', { since_id: text, limit }, stuck(), NONE],
    [
      'unless a likely one is required',
      { start: integer, limit },
      stuck(),
      'its argument start may be',
      { required: ['start'] },
    ],
    ['unless a number could not be tried', { x: integer, limit }, stuck(), NUMBER, UNTRIED],
    ['if a word could not be tried, and the list is whole', { x: text, limit }, stuck(), NONE, UNTRIED],
    [
      'unless that list may go on too',
      { x: text, limit },
      stuck(undefined, LONG),
      doubt('x', 'cursor=x', 'cursor='),
      UNTRIED,
    ],
    [
      'unless it has too many numbers to try',
      { limit, ...Object.fromEntries(times(9, (n) => [`n${n}`, integer])) },
      stuck(),
      doubt('n8', 'offset=n8', 'page=n8', 'offset='),
    ],
    [
      'unless a sentence names an argument',
      { y: text, x: integer, limit },
      stuck(() => ({ note: 'More with x=77' })),
      NUMBER,
    ],
    ['unless a text names an argument', { x: integer, limit }, (args) => bullets(args.limit, 'More with x=77'), NUMBER],
    ['if the sentence names the size', { limit }, stuck(() => ({ note: 'More with limit=77' })), NONE],
    ['if the sentence only has the word', { x: integer, limit }, stuck(() => ({ note: 'A grid of 3 x 4' })), NONE],
    [
      'if each item of a text names the argument',
      { x: integer, limit },
      (args) => lines(slice(0, args.limit).map(({ id }) => `- x=${id}`)),
      NONE,
    ],
    [
      'if only an item of JSON names it',
      { x: integer, limit },
      stuck(undefined, ROWS.with(0, { id: 1, title: 'with x=77' })),
      NONE,
    ],
    ['if its only item names it', { x: integer, limit }, stuck(() => ({ note: 'More with x=77' }), rows(1)), NONE],
    [
      'if the user says so',
      { x: integer, limit },
      picking('x', LONG, () => ({ note: 'More with x=77' })),
      NONE,
      { paging: { page: '' } },
    ],
  ]);

  test('without a guess being sent, if it may write', async () => {
    const { calls } = await decided({ x: integer, limit }, stuck(), UNTRIED);
    expect(calls.filter((args) => 'x' in args)).toEqual([]);
  });
});

describe('the items must be all that the size counts', () => {
  const DOUBT = 'grows with the size in another part';
  const beside = (length) => (args) => ({ ...byOffset(rows(length))(args), more: 'word '.repeat(args.limit ?? 5) });
  /** Groups of five, whose members are written into one value. */
  const grouped =
    (write) =>
    ({ offset = 0, limit: size = 5 }) => {
      const page = slice(offset, size) ?? [];
      return {
        items: times(Math.ceil(page.length / 5), (n) => ({
          group: n,
          rows: write(page.slice(5 * n, 5 * n + 5).map(({ title }) => title)),
        })),
      };
    };

  cases([
    ['and a text that grows beside them is left over', OFFSET, beside(7), DOUBT],
    ['unless the user has placed them', OFFSET, beside(7), /^offset=offset/, { paging: { items: 'items' } }],
    ['unless the user has a pattern for them', OFFSET, beside(7), /^offset=offset/, { paging: { item: 'Row \\d+' } }],
    ['but they are if they fill the largest page', OFFSET, beside(60), /^offset=offset/],
    [
      'but a short echo of the size is none',
      OFFSET,
      (args) => ({ ...byOffset(rows(7))(args), echo: 'x'.repeat(args.limit ?? 5) }),
      /^offset=offset/,
    ],
    ['and groups whose lines it counts are not', OFFSET, grouped((titles) => titles.join('\n')), DOUBT],
    ['but items that only get longer are', OFFSET, grouped((titles) => titles.join(' ')), /^offset=offset/],
    [
      'and items with lists of their own are',
      OFFSET,
      byOffset(ROWS.map((row) => ({ ...row, body: 'a\nb' }))),
      /^offset=offset/,
    ],
    [
      'and so are those of a short page',
      OFFSET,
      (args) => byOffset(ROWS.map((row) => ({ ...row, body: 'a\nb' })))({ ...args, limit: (args.limit ?? 5) - 1 }),
      /^offset=offset/,
    ],
  ]);

  test.each([
    [48, [{ limit: 49 }]],
    [49, []],
    [0, []],
  ])('which a list of %i shows by the further calls %j', async (length, further) => {
    const { calls } = await decided(CURSOR, byCursor(rows(length)));
    expect(calls.filter((args) => ![undefined, 1, 3, 50].includes(args.limit))).toEqual(further);
    expect(calls.filter((args) => args.limit === 50)).toHaveLength(1);
  });
});

describe('a setting that names nothing in the result', () => {
  cases([
    ['is the user’s slip for the cursor', CURSOR, byCursor(), 'has nothing at "a.b"', { paging: { next: 'a.b' } }],
    ['is the user’s slip for the flag', CURSOR, byCursor(), 'has nothing at "more"', { paging: { hasMore: 'more' } }],
    [
      'is the user’s slip for the total, also on one page',
      CURSOR,
      byCursor(rows(1)),
      'has nothing at "n"',
      { paging: { total: 'n' } },
    ],
    [
      'is none for the cursor of a list of one page',
      CURSOR,
      byCursor(rows(1)),
      /^cursor=cursor/,
      { paging: { next: 'a.b' } },
    ],
    ['is none if a shorter page has it', CURSOR, byCursor(), /^cursor=cursor/, { paging: { next: 'nextCursor' } }],
    [
      'is none if only the output schema promised it',
      CURSOR,
      byCursor(),
      /^cursor=cursor/,
      { outputSchema: { properties: { total: integer } } },
    ],
  ]);
});

describe('an argument that may lead on is left over', () => {
  const NONE = 'no position';
  const doubt = (name) => `its argument ${name} may be a position`;
  const onward = (field, value = '/rows/2', all = ROWS) =>
    stuck((_, goesOn) => (goesOn ? { [field]: value } : {}), all);
  const LOCATOR = { locator: { ...text, description: 'The end of nextRecordsUrl' }, limit };
  const ADDRESS = { next_url: text, limit };
  const UNKEYED = ROWS.map(({ title }) => ({ title }));
  const TIME = { before: { ...text, format: 'date-time' }, limit };

  cases([
    ['if it speaks of a field that points onward', LOCATOR, onward('nextRecordsUrl'), doubt('locator')],
    ['not if it says nothing of that field', { locator: text, limit }, onward('nextRecordsUrl'), NONE],
    ['not if the field has another name', LOCATOR, onward('upNext'), NONE],
    ['not if the field is empty', LOCATOR, onward('nextRecordsUrl', ''), NONE],
    ['not if the field is a number', LOCATOR, onward('nextRecordsUrl', 2), NONE],
    ['not if the whole list has the field too', LOCATOR, stuck(() => ({ nextRecordsUrl: '/rows/2' })), NONE],
    ['if it is an address, and a field points onward', ADDRESS, onward('nextRecordsUrl'), doubt('next_url')],
    ['if it is an address, and a long list has a cursor', ADDRESS, onward('nextCursor', 'a', LONG), doubt('next_url')],
    ['if it is an address, and a small size cuts the list', ADDRESS, stuck(), doubt('next_url')],
    ['not if it is the address of something else', { url: text, limit }, onward('nextRecordsUrl'), NONE],
    [
      'not if it is an address that is required',
      { page_url: text, limit },
      onward('nextRecordsUrl'),
      NONE,
      { required: ['page_url'], args: { page_url: 'a' } },
    ],
    [
      'if it takes a key that no item has',
      { start_after: text, limit },
      stuck(undefined, UNKEYED),
      doubt('start_after'),
    ],
    ['not if the list has one item', { start_after: text, limit }, stuck(undefined, UNKEYED.slice(0, 1)), NONE],
    ['if it is a time to page by', TIME, stuck(), doubt('before'), { description: 'To page, pass before.' }],
    ['not if it is any other time', TIME, stuck(), NONE],
  ]);
});

describe('a total that the lines of a first page would fit by chance', () => {
  const CURSOR_OF_PAGE_2 = 'eKLjexL3V4rx8U8bxNljoc';
  const tickets = (count) => (args) => {
    if (![undefined, CURSOR_OF_PAGE_2].includes(args.cursor)) return undefined;
    const titles = args.cursor ? ['cedar'] : ['marsh', 'birch', 'jetty'];
    const wayOn = args.cursor ? [] : ['', `続きは ${CURSOR_OF_PAGE_2} を指定してください`];
    const items = titles.flatMap((title) => [`* **${title}**`, `  - ID: ${title[0]}`]);
    return ['# Tickets', '', count(titles.length), '', ...items, ...wayOn].join('\n');
  };

  cases([
    ['yields to the count of the page', { cursor: text }, tickets((shown) => `Showing ${shown} of 4`), 'in bullets'],
    ['leaves a doubt where it is the only count', { cursor: text }, tickets(() => 'Total: 4'), 'next=REGEX'],
  ]);
});
