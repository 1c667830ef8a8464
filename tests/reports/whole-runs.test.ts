import { expect, test } from 'vitest';
import { check, scratch, shop } from '../support/cli.js';

const notRuledOut = ({ text }) => /Not ruled out.*/s.exec(text)[0];

test('what --skip left out is not ruled out, as far as it would have applied', async () => {
  const run = await check(['--skip', 'forged,stable/replay,tool', '--', ...shop()]);
  expect(run.report.leftOut).toContain('forged/survives');
  expect(notRuledOut(run)).toMatch(/left out: forged\/\*, stable\/replay\n/);
});

test('each check that an ordinary run skips everywhere is not ruled out, unless it cannot apply', async () => {
  const run = await check(['--', ...shop('--era', 'dual')]);
  const results = run.lists.flatMap(({ checks }) => checks);
  const unseen = Object.keys(run.report.rules).filter((id) => {
    const own = results.filter((result) => result.id === id);
    return own.length > 0 && own.every(({ status, uncovered }) => status === 'skip' && !uncovered);
  });
  // The first two go with the lines on a baseline and on --insert, and a stdio server has no replicas.
  expect(unseen.filter((id) => !notRuledOut(run).includes(id)).sort()).toEqual([
    'baseline/agrees',
    'change/announced',
    'stable/replicas',
  ]);
  expect(run.report.leftOut).toBeUndefined();
});

test("the wire log has a baseline server's own reply, and the item of a baseline file", async () => {
  const path = scratch().file('baseline.json');
  await check(['--only', 'walk/terminates', '--save-baseline', path, '--', ...shop()]);
  const lastExchange = async (...flags) => {
    const run = await check(['--only', 'baseline', '--verbose', ...flags, '--', ...shop('--fault', 'skips-one')]);
    return { ...run.result('baseline/agrees').exchanges.at(-1), text: run.text };
  };
  expect(await lastExchange('--baseline-env', 'BOOKSHOP_PAGE_SIZE=1000')).toMatchObject({
    request: expect.stringContaining('resources/list'),
    response: expect.stringContaining('books/011'),
  });
  expect((await lastExchange('--baseline', path)).text).toMatch(
    /the item in the baseline\n +not from the wire: \{.*books\/011/,
  );
});

test('the write stands between the two pages, and our items are called ours', async () => {
  const hooks = ['--insert', 'add_book {"title":"{token}"}', '--delete', 'remove_book {"uri":"{id}"}'];
  const flags = ['--only', 'change/exactly-once', '--list', 'resources/list', ...hooks];
  const run = await check([...flags, '--', ...shop('--fault', 'counts-from-start')]);
  const [earlier, write, later] = run.result('change/exactly-once').exchanges;
  expect([earlier, write, later].map(({ label }) => label).join()).toMatch(/^page (\d+),the \w+ after page \1,page/);
  expect([write.request, write.response]).toEqual([
    expect.stringMatching(/(add|remove)_book/),
    expect.stringContaining('result'),
  ]);
  expect(run.text).toMatch(/Note +An item with "pagecheck" in it is not yours/);
});

test("an impact speaks of tools' names only on tools/list, and of a model on a tool", async () => {
  const overlap = await check(['--only', 'walk/no-duplicates', '--', ...shop('--fault', 'pages-overlap')]);
  expect(overlap.text).toMatch(/Impact +Clients list items twice.\n/);
  const tool = ['--tool', 'search_books', '--only', 'walk/terminates'];
  expect((await check([...tool, '--', ...shop('--fault', 'tool-ignores-cursor')])).text).toMatch(/Impact +A model/);
});

test("a secret is masked in a tool's argument that has the name of a field of ours", async () => {
  const tool = ['--tool', 'list_books', '--tool-args', '{"command":"a-long-secret"}'];
  const { lists } = await check(['--only', 'walk/terminates', '--env', 'KEY=a-long-secret', ...tool, '--', ...shop()]);
  expect(lists[0].args).toEqual({ command: '***' });
});
