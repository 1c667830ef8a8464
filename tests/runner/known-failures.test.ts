import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { applyKnownFailures, entryFor, readKnownFailures } from '../../harness/runner/known-failures.js';

describe('the file', () => {
  function read(content) {
    const dir = mkdtempSync(join(tmpdir(), 'pagecheck-test-'));
    onTestFinished(() => rmSync(dir, { recursive: true }));
    writeFileSync(join(dir, 'known.txt'), content);
    return readKnownFailures(join(dir, 'known.txt'));
  }

  test('has an entry a line, with comments, bullets and qualifiers in any order', async () => {
    expect(await read('# why\r\n- a/b modern, tools/list # because\n\nc/d tool:x#1 2025-06-18')).toMatchObject([
      { check: 'a/b', list: 'tools/list', era: 'modern', place: expect.stringMatching(/known\.txt:2$/) },
      { check: 'c/d', list: 'tool:x#1', era: '2025-06-18' },
    ]);
  });

  test.each(['plain.name', 'two words', 'a,b;c', 'a #1', '"quoted\\"', 'line\nbreak\u2028', 'café', ''])(
    'takes back the line that we write for the tool %j',
    async (tool) => {
      const line = entryFor('a/b', { method: 'tools/call', tool });
      expect(line).toMatch(/^[ -~]+$/);
      expect(await read(`${line} legacy # why`)).toMatchObject([{ check: 'a/b', list: `tool:${tool}`, era: 'legacy' }]);
    },
  );

  test('names a template by its method', async () => {
    const template = 'orders://{shop}{?cursor,size}';
    const list = { method: 'resources/read', tool: template, template, checks: [{ id: 'a/b', status: 'fail' }] };
    expect(entryFor('a/b', list)).toBe('a/b resources/read');
    applyKnownFailures(await read('a/b resources/read'), [{ lists: [list] }], ['a/b']);
    expect(list.checks[0].known).toBe(true);
  });

  test.each([
    ['a/b tool:"no end', 'must be a whole JSON string'],
    [' ["a/b"]', 'looks like JSON'],
    ['a/b tool/list', 'Did you mean "tools/list"?'],
    ['a/b legacy modern', 'at most one era'],
    ['a/b tools/list tool:x', 'at most one list'],
  ])('is refused if it holds %s', async (content, words) => {
    await expect(read(content)).rejects.toThrow(words);
  });
});

describe('an entry', () => {
  const PLACES = [
    ['2025-11-25', 'tools/list'],
    ['2026-07-28', 'tools/list'],
    ['2026-07-28', 'tools/call', 'search'],
  ];
  /** The statuses are those of the check a/b in each of the places. */
  function apply(entry, statuses) {
    const runs = statuses.map((status, n) => {
      const [protocolVersion, method, tool] = PLACES[n];
      return {
        protocolVersion,
        lists: [
          {
            method,
            tool,
            checks: [
              { id: 'a/b', status },
              { id: 'c/d', status: 'fail' },
            ],
          },
        ],
      };
    });
    const stale = applyKnownFailures([{ place: 'file:1', text: 'a/b', check: 'a/b', ...entry }], runs, ['a/b', 'c/d']);
    const known = runs.flatMap(({ lists }, n) => lists[0].checks.filter((each) => each.known).map(() => n));
    return { stale, known };
  }

  test.each([
    [{}, [0, 1, 2]],
    [{ list: 'tools/list' }, [0, 1]],
    [{ list: 'tool:search' }, [2]],
    [{ list: 'tool:other' }, []],
    [{ era: 'legacy' }, [0]],
    [{ era: '2026-07-28', list: 'tools/list' }, [1]],
  ])('with %j marks only the findings that it names', (entry, known) => {
    expect(apply(entry, ['fail', 'warn', 'fail'])).toEqual({ stale: [], known });
  });

  test.each([
    [['pass', 'skip'], true, []],
    [['pass', 'warn'], false, [1]],
    [['pass', 'inconclusive'], false, []],
    [['skip', 'skip'], false, []],
  ])('is stale only if its check has shown the fault gone: %j', (statuses, isStale, known) => {
    expect(apply({}, statuses)).toEqual({ stale: isStale ? [expect.stringContaining('now passes')] : [], known });
  });

  test('that names no check is stale', () => {
    expect(apply({ check: 'a/c' }, ['fail']).stale).toEqual([expect.stringContaining('Did you mean "a/b"?')]);
  });
});
