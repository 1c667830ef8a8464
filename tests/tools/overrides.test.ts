import { expect, test } from 'vitest';
import { checkServer } from '../../api/index.js';
import { check, summarise } from '../support/cli.js';
import { serveTools } from '../support/tool-http.js';
import { afterCursor, CURSOR, checkTool, inText, toolNamed } from '../support/tool-servers.js';

/** All on one line, in a notation of its own. */
const terse =
  ({ total = 23, back = 0 } = {}) =>
  ({ cursor, limit }) => {
    const { rows, next } = afterCursor(cursor, limit);
    const sent = rows.map(({ id }, n) => `<${id - (n === 0 && cursor ? back : 0)}@${limit}>`);
    return inText(`${total}# ${sent.join('')}${next ? ` ~${next}` : ''}`);
  };
const PATTERNS = { item: '<[^>]+>', id: String.raw`<(\d+)`, next: String.raw`~(\S+)`, total: String.raw`^(\d+)#` };
const serve = (call) => serveTools([toolNamed('search', CURSOR, call)]);

test('a result that is not understood is exit 2, and the message shows how it begins', async () => {
  const { url } = await serve(terse());
  for (const flags of [[], ['--tool-paging', 'items=.']]) {
    const { exitCode, text } = await check([url, '--tool', 'search', ...flags]);
    expect(exitCode).toBe(2);
    expect(text).toMatch(/was\s+not\s+understood[\s\S]*The result begins:\W+23# <1@/);
  }
});

test('regular expressions name the item, its id, the next position and the total', async () => {
  const { url } = await serve(terse());
  const flags = Object.entries(PATTERNS).flatMap(([key, value]) => ['--tool-paging', `${key}=${value}`]);
  const { exitCode, lists, findings } = await check([url, '--tool', 'search', ...flags]);
  expect({ exitCode, findings }).toEqual({ exitCode: 0, findings: {} });
  expect(lists[0]).toMatchObject({ items: 23, pages: 5 });
});

test.each([
  ['tool/totals', { total: 24 }],
  ['walk/no-duplicates', { back: 1 }],
])('what the expressions read is judged by %s', async (id, fault) => {
  expect((await checkTool(CURSOR, terse(fault), { tool: { paging: PATTERNS } })).findings[id]).toBe('fail');
});

test('an expression that matches nothing is not blamed on the tool', async () => {
  const { errors, findings } = await checkTool(CURSOR, terse(), { tool: { paging: { item: 'row (\\d+)' } } });
  expect({ errors, findings }).toEqual({ errors: [expect.stringContaining('nothing in it matches')], findings: {} });
});

test('the API takes a function that reads a result', async () => {
  const read = ({ content: [{ text }] }) => ({
    items: text.match(/(?<=<)\d+/g) ?? [],
    next: text.split('~')[1],
    total: Number.parseInt(text, 10),
  });
  const run = async (call) =>
    summarise(
      await checkServer({ url: (await serve(call)).url, seed: 1, tools: [{ name: 'search', paging: { read } }] }),
    );
  const sound = await run(terse());
  expect({ findings: sound.findings, items: sound.lists[0].items }).toEqual({ findings: {}, items: 23 });
  expect((await run(terse({ total: 24 }))).findings).toEqual({ 'tool/totals': 'fail' });
});

test('a function that throws is not blamed on the tool', async () => {
  const read = () => JSON.parse('{');
  const { errors, findings } = await checkTool(CURSOR, terse(), { tool: { paging: { read } } });
  expect({ errors, findings }).toEqual({ errors: [expect.stringContaining('The function that reads')], findings: {} });
});
