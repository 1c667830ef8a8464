import { describe, expect, test } from 'vitest';
import { EXPLORING_FAULTS } from '../../fixtures/faults/exploring.js';
import { FAULTS } from '../../fixtures/faults/index.js';
import { REACH_FAULTS } from '../../fixtures/faults/reach.js';
import { CHECKS } from '../../suites/index.js';
import { check, scratch, shop, startServer } from '../support/cli.js';
import { findingsIn, shopInMemory } from '../support/memory.js';

/** All that each fault of the reference server must bring, and nothing else. */
const EXPECTED = {
  'wraps-around': { 'walk/terminates': 'fail' },
  'ignores-cursor': { 'walk/terminates': 'fail' },
  'endless-empty-pages': { 'walk/terminates': 'fail' },
  'pages-overlap': { 'walk/no-duplicates': 'fail' },
  'skips-one': { 'walk/no-gaps': 'fail' },
  'ties-at-boundary': { 'walk/no-gaps': 'fail' },
  'refuses-own-cursor': { 'walk/cursor-accepted': 'fail' },
  'snake-case-cursor': { 'walk/page-shape': 'fail' },
  'null-cursor': { 'walk/page-shape': 'fail' },
  'needs-params': { 'walk/first-page': 'fail' },
  'first-page-only': { 'baseline/agrees': 'fail' },
  'loses-fields': { 'baseline/agrees': 'fail' },
  'counts-from-start': { 'change/exactly-once': 'fail' },
  'ends-at-removed-book': { 'change/exactly-once': 'fail' },
  'silent-changes': { 'change/announced': 'warn' },
  'cursor-names-member': { 'scope/other-caller': 'fail' },
  'members-marked-public': { 'cache/private-data': 'warn' },
  'key-of-its-own': { 'stable/replicas': 'fail' },
  'heavy-pages': { 'walk/page-bytes': 'fail' },
  'tool-wrong-sentence': { 'tool/totals': 'fail' },
  'tool-descending-skips': { 'tool/orders': 'fail' },
  'too-many-pages': { 'clients/compatible': 'warn' },
  'empty-string-cursor': { 'clients/compatible': 'warn' },
  'bare-integer': { 'forged/error-code': 'warn', 'forged/tampered': 'warn' },
  'negative-offset': { 'forged/tampered': 'warn' },
  'garbage-restarts': { 'forged/rejected': 'fail' },
  'takes-any-type': { 'forged/wrong-type': 'warn' },
  'leaks-stack': { 'forged/no-leak': 'warn' },
  'garbage-crashes': { 'forged/survives': 'fail' },
  'garbage-hangs': { 'forged/survives': 'fail' },
  'garbage-empties-list': { 'forged/survives': 'fail' },
  'position-in-server': { 'stable/replay': 'fail' },
  'single-use-cursors': { 'stable/replay': 'warn' },
  'shared-variable': { 'stable/concurrent': 'fail' },
  'unstable-order': { 'stable/order': 'warn' },
  'varies-by-process': { 'stable/reconnect': 'fail' },
  'cursors-in-memory': { 'stable/reconnect': 'warn' },
  'hints-on-first-page': { 'cache/hints': 'fail' },
  'backslash-passes': { 'forged/rejected': 'fail' },
  'twenty-buffers': { 'stable/concurrent': 'fail' },
  'scope-changes': { 'cache/same-scope': 'fail' },
  'tool-ignores-cursor': { 'walk/terminates': 'fail' },
  'tool-refuses-long-cursor': { 'walk/cursor-accepted': 'fail' },
  'tool-no-way-on': { 'tool/totals': 'fail' },
  'tool-ignores-limit': { 'tool/page-size': 'fail' },
  'tool-limit-before-offset': { 'tool/page-size': 'fail' },
  'tool-stops-early': { 'tool/totals': 'fail' },
  'tool-total-of-page': { 'tool/totals': 'warn' },
  'tool-drops-filter': { 'tool/filters': 'fail' },
  'tool-hidden-cap': { 'tool/filters': 'warn' },
  'tool-cursor-crosses': { 'tool/other-query': 'warn' },
  'tool-clamps-size': { 'tool/size-bounds': 'warn' },
  'old-cursor-restarts': { 'stable/aged': 'fail' },
  'tool-fixed-stride': { 'walk/no-duplicates': 'fail' },
  'tool-silent-cut': { 'tool/cut': 'warn' },
  'tool-withholds-cursor': { 'tool/cut': 'fail' },
  'tool-rest-out-of-reach': { 'tool/totals': 'warn' },
  'tool-text-is-summary': { 'host/both-forms': 'warn' },
  'tool-too-large': { 'host/fits': 'warn' },
  'tool-stops-paging': { 'plan/kept': 'fail' },
  'tool-pair-stays': { 'walk/terminates': 'fail' },
  'template-ignores-cursor': { 'walk/terminates': 'fail' },
};

const CHANGES = ['--insert', 'add_book {"title":"{token}"}', '--delete', 'remove_book {"uri":"{id}"}'];
const PLAN = { search_books: { pages: true } };
const OTHER_CALLER = ['--other-env', 'BOOKSHOP_CARD=a-second-card'];

/** The faults of these checks need real processes, and these flags. */
const FLAGS = {
  'forged/survives': ['--timeout', '500'],
  'baseline/agrees': ['--baseline-command', shop().join(' ')],
  'change/exactly-once': CHANGES,
  'change/announced': [...CHANGES, '--timeout', '1000'],
  'scope/other-caller': OTHER_CALLER,
  'cache/private-data': OTHER_CALLER,
};

async function twoInstances(...flags) {
  const [main, replica] = await Promise.all([0, 1].map(() => startServer(shop('--http', '0', ...flags))));
  return ['--replica', replica, main];
}

async function checkFault(fault) {
  const flags = ['--fault', fault.name];
  if (fault.shows === 'stable/replicas') return check(['--list', 'resources/list', ...(await twoInstances(...flags))]);
  if (FLAGS[fault.shows]) return check(['--list', 'resources/list', ...FLAGS[fault.shows], '--', ...shop(...flags)]);
  if (fault.shows === 'plan/kept') return shopInMemory({ fault }, { explore: true, plan: PLAN });
  if ([...EXPLORING_FAULTS, ...REACH_FAULTS].includes(fault)) return shopInMemory({ fault }, { explore: true });
  if (fault.shows === 'stable/aged') return shopInMemory({ fault }, { cursorAge: 2.1, only: ['stable/aged'] });
  const chosen = fault.tools ? { tools: [{ name: fault.summary.split(' ')[0] }] } : { lists: ['resources/list'] };
  return shopInMemory({ fault }, { era: fault.defaults?.era, maxPageBytes: 20_000, ...chosen });
}

describe('each fault of the reference server', () => {
  test.each(FAULTS)('$name', async (fault) => {
    const { lists } = await checkFault(fault);
    const findings = findingsIn(lists.flatMap(({ checks }) => checks));
    expect(findings).toEqual(EXPECTED[fault.name]);
    expect(findings).toHaveProperty([fault.shows]);
  });
});

test('every check has a fault that it finds', () => {
  expect(new Set(FAULTS.map(({ shows }) => shows))).toEqual(
    new Set(CHECKS.filter(({ role }) => !role).map(({ id }) => id)),
  );
});

test('every check passes on the sound server', async () => {
  const [command, ...args] = shop();
  const runs = [
    await check(['--baseline-env', 'BOOKSHOP_PAGE_SIZE=1000', '--', ...shop('--era', 'dual')]),
    await check(['--explore', '--cursor-age', '0.1', '--max-page-bytes', '20000', '--', ...shop('--era', 'dual')]),
    await check([...CHANGES, ...OTHER_CALLER, '--list', 'resources/list', '--', ...shop('--era', 'dual')]),
    await check(await twoInstances()),
    await check([
      '--tool',
      'search_books',
      '--config',
      scratch().file('plan.json', JSON.stringify({ command, args, plan: PLAN })),
    ]),
  ];
  expect(runs.map(({ exitCode, findings }) => [exitCode, findings])).toEqual(runs.map(() => [0, {}]));
  const passed = runs
    .flatMap(({ lists }) => lists)
    .flatMap(({ checks }) => checks)
    .filter(({ status }) => status === 'pass');
  expect(new Set(passed.map(({ id }) => id))).toEqual(new Set(CHECKS.filter(({ role }) => !role).map(({ id }) => id)));
});

test('exploring the sound server checks its pair of tools and its template, and reads the tool that does not page', async () => {
  const { report, lists } = await check(['--explore', '--quick', '--', ...shop()]);
  const [{ coverage, unpaged }] = report.runs;
  const statuses = Object.fromEntries(coverage.map(({ tool, status }) => [tool, status]));
  const template = 'bookshop://catalogue{?cursor}';
  expect(statuses).toMatchObject({ list_sales: 'checked', list_more_sales: 'checked', [template]: 'checked' });
  expect(lists.filter(({ tool }) => /sales/.test(tool))).toMatchObject([{ tool: 'list_sales', items: 45 }]);
  expect(lists.find((list) => list.template === template)).toMatchObject({ method: 'resources/read', items: 100 });
  expect(unpaged).toContainEqual({ tool: 'list_reviews', items: 60, characters: expect.any(Number) });
  expect(statuses).not.toHaveProperty('list_reviews');
});

test.each([1, 2, 3])('witnesses are the smallest, on seed %i', async (seed) => {
  const witness = async (name) => {
    const fault = FAULTS.find((each) => each.name === name);
    return (await shopInMemory({ fault }, { seed, lists: ['resources/list'] })).result(fault.shows);
  };
  expect((await witness('pages-overlap')).message).toBe('"bookshop://books/010" is on pages 1 and 2.');
  expect((await witness('wraps-around')).message).toBe(
    'The cursor on page 10 leads back to page 1, so the walk never ends.',
  );
  expect((await witness('garbage-restarts')).message).toBe('The garbage cursor "-" gets a result.');
  expect((await witness('single-use-cursors')).steps).toEqual([
    'Walk the list, and keep the cursor of each page.',
    'Send the cursor of page 2 again.',
  ]);
  expect((await witness('shared-variable')).steps.length).toBeLessThanOrEqual(2);
});

test('the largest page is reported also where no walk had the default size', async () => {
  const fault = FAULTS.find(({ name }) => name === 'tool-limit-before-offset');
  const { lists } = await shopInMemory({ fault }, { tools: [{ name: 'list_books' }] });
  expect(lists[0].largestPageBytes).toBeGreaterThan(1000);
});
