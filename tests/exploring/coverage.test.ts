import { describe, expect, test } from 'vitest';
import { check } from '../support/cli.js';
import { serveTools } from '../support/tool-http.js';
import { CURSOR, inText, ROWS, rowsOf, size, structured, text, toolNamed } from '../support/tool-servers.js';
import { explore, listing, needing, pager, searchOf, UNMARKED } from './support.js';

const refusing = () => ({ ...inText('Open a project first.'), isError: true });
const onOneLine = ({ limit = 5 }) =>
  inText(
    ROWS.slice(0, limit)
      .map(({ id }) => `<${id}@row>`)
      .join(''),
  );

test.each([
  ['pages', pager('it'), 'checked', 'Walked 23 items in 5 pages'],
  [
    'has a size alone',
    toolNamed('it', { limit: size }, ({ limit = 5 }) => structured({ items: ROWS.slice(0, limit) })),
    'checked',
    'a size and no position',
  ],
  ['has one item', toolNamed('it', CURSOR, searchOf(rowsOf(1))), 'one-page', 'one page of 1 item'],
  ['has an empty array', toolNamed('it', CURSOR, searchOf([])), 'one-page', 'Its result is empty'],
  [
    'says that it has nothing',
    toolNamed('it', CURSOR, () => inText('No rows found.')),
    'one-page',
    'Its result is empty',
  ],
  ['needs an id that nobody lists', needing('it', { board_id: text }), 'no-arguments', `--arg 'it.board_id=`],
  ['refuses its first call', toolNamed('it', CURSOR, refusing), 'no-arguments', '--setup'],
  ['has a notation of its own', toolNamed('it', CURSOR, onOneLine), 'not-understood', '--tool-paging item=REGEX'],
  ['is unmarked', pager('it', UNMARKED), 'not-allowed', '--assume-read-only it'],
])('a tool that %s has its row, and no finding', async (_name, tool, status, reason) => {
  const { coverage, findings, errors } = await explore([tool, listing('unpaged', [])]);
  expect(coverage).toMatchObject([{ tool: 'it', status, reason: expect.stringContaining(reason) }]);
  expect({ findings, errors }).toEqual({ findings: {}, errors: [] });
});

test('a row names the arguments that were and were not tried', async () => {
  const properties = { ...CURSOR, state: { enum: ['open', 'closed'] }, board_id: text, purge: { type: 'boolean' } };
  const { rowOf } = await explore([toolNamed('it', properties, searchOf(ROWS))]);
  expect(rowOf('it')).toMatchObject({ tried: ['cursor', 'limit', 'state'], untried: ['board_id', 'purge'] });
});

test('a refusal of every value that was found is passed on', async () => {
  const tools = [listing('list_boards', [{ id: 'b-1' }]), needing('it', { board_id: text }, refusing)];
  expect((await explore(tools)).rowOf('it').reason).toMatch(/No value that we found for board_id.*Open a project/);
});

test('doubt about a tool that was named is an error', async () => {
  const { errors } = await explore([toolNamed('it', CURSOR, onOneLine)], { tools: [{ name: 'it' }] });
  expect(errors).toEqual([expect.stringContaining('was not understood')]);
});

describe('the exit code of --explore', () => {
  const repeating = toolNamed('faulty', CURSOR, searchOf([...ROWS, ROWS[0]]));
  const [sound, unmarked] = [pager('sound'), pager('plain', UNMARKED)];
  const REQUIRE = '--require-coverage';

  test.each([
    ['one of two tools is checked', [sound, unmarked], [], 0],
    ['no tool looks paged', [listing('unpaged', ROWS)], [REQUIRE], 0],
    ['none is checked', [unmarked], [], 2, 'No tool that looks paged could be checked'],
    ['coverage is required and is whole', [sound, unmarked], [REQUIRE, '--assume-read-only', 'pl*'], 0],
    ['coverage is required and lacks a tool', [sound, unmarked], [REQUIRE], 2, 'not checked: "plain"'],
    ['coverage is required and the rest is skipped', [sound, unmarked], [REQUIRE, '--skip-tool', 'plain'], 0],
    ['coverage is required and the calls run out', [sound], [REQUIRE, '--max-calls', '1'], 2, 'not checked: "sound"'],
    ['coverage is lacking beside a failure', [repeating, unmarked], [REQUIRE], 1],
  ])('where %s', async (_name, tools, flags, code, message = undefined) => {
    const { url } = await serveTools(tools);
    const { exitCode, report } = await check([url, '--explore', '--only', 'walk', ...flags]);
    expect(exitCode).toBe(code);
    if (message) expect(report.errors).toMatchObject([{ message: expect.stringContaining(message) }]);
  });
});
