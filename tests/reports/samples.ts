import { readFileSync } from 'node:fs';
import { renderAnnotations } from '../../reports/github.js';
import { renderHtml } from '../../reports/html/index.js';
import { renderJunit } from '../../reports/junit.js';
import { renderMarkdown } from '../../reports/markdown.js';
import { renderTerminal } from '../../reports/terminal.js';
import { inProject } from '../support/cli.js';

export const RENDERERS = { renderTerminal, renderHtml, renderMarkdown, renderJunit, renderAnnotations };

export const stored = () => JSON.parse(readFileSync(inProject('tests/stored/report-v1.json'), 'utf8'));

export const block = (page, more = {}) => ({
  firstPage: page,
  lastPage: page,
  items: 10,
  repeats: 0,
  repeatsAt: more.lastPage ? undefined : [],
  lostBefore: 0,
  lostInside: 0,
  lostAfter: 0,
  ...more,
});

export const picture = (blocks, ending = 'end', more = {}) => ({ ending, blocks, latency: [], ...more });

export const result = (more = {}) => ({ id: 'walk/no-gaps', status: 'fail', message: 'An item is lost.', ...more });

export const list = (checks, more = {}) => ({
  method: 'resources/list',
  pages: 2,
  items: 20,
  requests: 40,
  walk: picture([block(1), block(2)]),
  checks,
  ...more,
});

export const run = (lists, more = {}) => ({
  server: 'shop',
  transport: 'stdio',
  protocolVersion: '2025-11-25',
  notes: [],
  pagedTools: [],
  lists,
  ...more,
});

/** A failed report, unless `more` says otherwise, with the rules of the stored one. */
export const report = (runs, more = {}) => ({ ...stored(), verdict: 'fail', runs, ...more });

export const reportOf = (check, more = {}) => report([run([list([result(check)])])], more);

/** What a reader sees of a page, without its style and tags. */
export const textOf = (page) =>
  page
    .replace(/<style>[\s\S]*?<\/style>|<[^>]*>/g, '')
    .replaceAll('&quot;', '"')
    .replace(/\s+/g, ' ');

export const CLIENT = report([
  run(
    [
      list(
        [
          result({
            id: 'client/follows',
            message: 'The client stops after an empty page that has a cursor.',
            advice: 'Go on for as long as a page has a cursor.',
            example: 'do {\n  page = await list({ cursor });\n} while ((cursor = page.nextCursor) !== undefined);',
            walk: picture([block(1), block(2, { items: 0 })], 'cut'),
            exchanges: [
              {
                label: 'page 2',
                focus: '"c2"',
                request: '{"jsonrpc":"2.0","id":3,"method":"tools/list","params":{"cursor":"c1"}}',
                response: '{"jsonrpc":"2.0","id":3,"result":{"tools":[],"nextCursor":"c2"}}',
                ms: 1,
              },
            ],
          }),
        ],
        { method: 'tools/list', pages: 0, items: 0, requests: 1204, walk: undefined },
      ),
      list([result({ id: 'client/follows', status: 'pass', message: 'It followed.' })], { pages: 1, walk: undefined }),
    ],
    { server: 'node agent.js', role: 'client', serverInfo: { name: 'agent', version: '1' } },
  ),
]);

export const CHANGE = reportOf({
  id: 'change/exactly-once',
  message: '"book-21" stayed in the list, and the walk missed it.',
  steps: ['Read pages 1 and 2.', 'Delete "book-3".', 'Read on.'],
  walk: picture([block(1), block(2, { changeAfter: '1 deleted', lostAfter: 1 }), block(3), block(4, { items: 4 })]),
});

export const UNPROBED = report([
  run([
    list([result()], {
      pages: 900,
      items: 9000,
      walk: picture([
        block(1, { lostAfter: 1 }),
        block(2, { unprobed: 1 }),
        block(3, { lastPage: 500, items: 4980, lostInside: 22, unprobed: 476 }),
        block(501, { lastPage: 899, items: 3990, unprobed: 399 }),
        block(900),
      ]),
    }),
  ]),
]);

const covered = (tool, status, more = {}) => ({
  tool,
  status,
  reason: `Why ${tool}.`,
  tried: [],
  untried: [],
  ...more,
});

export const toolList = (tool, status = 'pass') => list([result({ status })], { method: 'tools/call', tool });

export const EXPLORED = report(
  [
    run([toolList('list.issues')], {
      coverage: [
        covered('list.issues', 'checked', { tried: ['project', 'state'], untried: ['since'] }),
        covered('list_users', 'not-allowed', { reason: 'It is not marked. Add --assume-read-only list_users.' }),
        covered('list_files', 'one-page'),
        covered('list_bills', 'skipped'),
      ],
    }),
  ],
  { verdict: 'pass' },
);

const many = Array.from({ length: 400 }, (_, n) => `list_the_things_of_kind_number_${n}`);

export const MANY_TOOLS = report([
  run(
    many.slice(0, 150).map((name, n) => toolList(name, n === 99 ? 'fail' : 'pass')),
    { coverage: many.map((name, n) => covered(name, n < 150 ? 'checked' : 'no-arguments', { untried: [name] })) },
  ),
]);

const uri = (n) => `https://files.example/${'a'.repeat(64)}${String(n).padStart(4, '0')}`;

/** Every place that can hold a name holds one of 90 characters. */
export const LONG_NAMES = report(
  [
    run(
      [
        list(
          [
            result({
              id: 'baseline/agrees',
              message: `"${uri(1)}" is missing.`,
              expected: uri(1),
              steps: [uri(1)],
              example: uri(1),
              uncovered: uri(1),
              exchanges: [{ label: uri(1), focus: uri(1), request: uri(1), response: uri(1), ms: 1 }],
              difference: {
                counts: { missing: 1, extra: 1, changed: 2 },
                missing: [{ id: uri(1), where: 'inside page 1' }],
                extra: [{ id: uri(2), page: 1 }],
                changed: [3, 4].map((n) => ({ id: uri(n), page: 2, field: uri(5), expected: uri(6), actual: uri(7) })),
              },
            }),
            result({ id: 'walk/terminates', status: 'pass', message: uri(1) }),
          ],
          {
            tool: 'search',
            args: { uri: uri(1) },
            clients: [{ client: 'One', outcome: 'throws', complete: false, reason: uri(1) }],
          },
        ),
        list([result({ known: true })]),
      ],
      { server: uri(8), pagedTools: [{ name: uri(9), command: uri(9) }] },
    ),
  ],
  { errors: [{ server: uri(10), message: 'The server exited with code 1.', detail: uri(10) }] },
);

export const item = (name, placed, more = {}, isMarked = false) => ({
  name,
  fields: [
    { name: 'customer', value: 'Ada' },
    { name: 'placed', value: placed, isMarked },
  ],
  ...more,
});

export const called = (label, call) => ({
  label,
  request: '{"jsonrpc":"2.0","method":"tools/call"}',
  response: '{"jsonrpc":"2.0","result":{"content":[]}}',
  ms: 2,
  call: { tool: 'list_orders', args: {}, rows: [], ...call },
});

const orders = { method: 'tools/call', tool: 'list_orders', convention: 'cursor=cursor size=limit items=orders' };

/** A tool that loses an order which ties with the last of a page. */
export const LOST_TIE = report([
  run(
    [
      toolList('list_books'),
      list(
        [
          result({
            message: 'The order "2011" is on no page of a walk at size 10.',
            advice: 'Break ties in "placed" by the id, and put both in the cursor.',
            acceptWith: 'walk/no-gaps tool:list_orders',
            items: [{ what: 'lost', count: 12, isLowerBound: true, ids: ['2011', '2022'] }],
            walk: picture([block(1, { lostAfter: 1 }), block(2), block(3, { lastPage: 9, lostInside: 11 })], 'end', {
              isLowerBound: true,
            }),
            exchanges: [
              called('page 1', {
                args: { branch_id: 'br-2', limit: 10 },
                rows: [
                  item('2001', '2026-01-01'),
                  { omitted: 7 },
                  item('2009', '2026-01-04'),
                  item('2010', '2026-01-05', {}, true),
                ],
                wayOn: 'next cursor "MjAyNi0wMS0wNQ"; total 170',
              }),
              called('the same, at size 11', {
                args: { branch_id: 'br-2', limit: 11 },
                rows: [{ omitted: 9 }, item('2010', '2026-01-05'), item('2011', '2026-01-05', { mark: 'lost' }, true)],
              }),
              called('page 2', { args: { cursor: 'MjAyNi0wMS0wNQ' }, text: 'Error: no such cursor.\nStart again.' }),
            ],
          }),
        ],
        orders,
      ),
    ],
    {
      coverage: [
        covered('list_books', 'checked'),
        covered('list_users', 'not-allowed'),
        covered('list_orders', 'checked'),
      ],
    },
  ),
]);

const PAGING = ['browse_books', 'list_books', 'list_lines', 'list_orders', 'search_books', 'show_books'];
const UNPAGED = ['get_hours', 'list_branches', 'list_genres'];
const minor = result({ id: 'forged/rejected', status: 'warn', minor: true, message: 'An offset of -1 is served.' });
const uncovering = (id, uncovered) => result({ id, status: 'pass', uncovered });

/** A green run of --explore, with all that such a run has to say. */
export const GREEN = report(
  [
    run(
      [
        ...['tools/list', 'resources/list', 'resources/templates/list', 'prompts/list'].map((method) =>
          list([uncovering('walk/no-gaps', 'Hidden losses.'), uncovering('change/exactly-once', 'Changes.')], {
            method,
          }),
        ),
        ...PAGING.map((tool) => list([minor, uncovering('walk/terminates', 'A hidden cap.')], { ...orders, tool })),
        ...UNPAGED.map((tool) => list([result({ id: 'tool/cut', status: 'pass' })], { method: 'tools/call', tool })),
      ],
      {
        notes: ['To find arguments, 13 calls went to other read-only tools.'],
        coverage: PAGING.map((tool, n) =>
          covered(tool, 'checked', { isDataSmall: n === 2, untried: n ? [] : ['since'] }),
        ),
        unpaged: UNPAGED.map((tool, n) => ({ tool, items: n * 4, characters: 1200 + n })),
        toolCalls: 373,
        unlistedCalls: 13,
      },
    ),
  ],
  { verdict: 'pass' },
);

export const DRY = report(
  [
    run([], {
      dryRun: {
        tools: [
          { tool: 'remove_book', isCalled: false, reason: 'It says that it writes.' },
          { tool: 'list_books', isCalled: true, reason: 'It is marked read-only, and looks paged.' },
        ],
        mostCalls: 1300,
      },
    }),
  ],
  { verdict: 'pass' },
);
