import { expect, test } from 'vitest';
import { consentFor, leastSafe, matchesAny, safetyOf } from '../../harness/gate/consent.js';

const consent = (name, safety, facts = {}, options = {}) =>
  consentFor({ name, safety, description: '', looksPaged: false, hasPosition: false, ...facts }, options);
const PAGED = { looksPaged: true, hasPosition: true };
const GLOB = { assumeReadOnly: ['*'] };
const NAMED = { tools: [{ name: 'rows' }] };

test.each([
  ['the hint and a name that reads', 'list_rows', 'read-only', {}, {}, 'full'],
  ['the hint and paging arguments', 'rows', 'read-only', PAGED, {}, 'full'],
  ['the hint and --tool', 'rows', 'read-only', {}, NAMED, 'full'],
  ['the hint alone', 'rows', 'read-only', {}, {}, 'none'],
  ['the hint and a description that acts', 'get_rows', 'read-only', { description: 'Deletes rows' }, {}, 'none'],
  ['the hint, belied by a second action', 'get_and_delete', 'read-only', PAGED, {}, 'none'],
  [
    'the hint, belied by name and description',
    'purge',
    'read-only',
    { ...PAGED, description: 'Deletes rows' },
    {},
    'none',
  ],
  ['the hint and a name that only sounds like an act', 'sync_log', 'read-only', PAGED, {}, 'full'],
  ['a name that reads and paging arguments', 'list_rows', 'unmarked', PAGED, {}, 'none'],
  ['a description that says it is harmless', 'list_rows', 'unmarked', { description: 'Read-only.' }, {}, 'none'],
  ['a glob and a name that reads', 'list_rows', 'unmarked', {}, GLOB, 'full'],
  ['a glob and a position', 'rows', 'unmarked', PAGED, GLOB, 'full'],
  ['a glob and only a size', 'rows', 'unmarked', { looksPaged: true }, GLOB, 'none'],
  ['a glob, a position and a verb of writing', 'purge_rows', 'unmarked', PAGED, GLOB, 'none'],
  ['a glob, against its own word', 'list_rows', 'writes', PAGED, GLOB, 'none'],
  ['its full name in --assume-read-only', 'purge', 'writes', {}, { assumeReadOnly: ['purge'] }, 'full'],
  ['--tool alone', 'rows', 'unmarked', PAGED, NAMED, 'none'],
  ['--allow-writes alone', 'rows', 'unmarked', PAGED, { allowWrites: true }, 'none'],
  ['--tool and --allow-writes', 'rows', 'writes', {}, { ...NAMED, allowWrites: true }, 'as named'],
  ['a need for tasks', 'rows', 'read-only', { needsTask: true }, { assumeReadOnly: ['rows'] }, 'none'],
  ['--skip-tool', 'rows', 'read-only', PAGED, { assumeReadOnly: ['rows'], skipTools: ['r*'] }, 'skipped'],
])('the consent for a tool with %s', (_name, name, safety, facts, options, extent) => {
  expect(consent(name, safety, facts, options).extent).toBe(extent);
});

test('nobody is advised to vouch for a tool that says or is named to write', () => {
  const tools = [
    ['list_rows', 'unmarked'],
    ['list_rows', 'writes'],
    ['delete_rows', 'unmarked'],
    ['list_rows', 'unmarked', { description: 'Removes rows' }],
  ];
  const advised = tools.map((tool) => consent(...tool).reason.includes('--assume-read-only'));
  expect(advised).toEqual([true, false, false, false]);
});

test.each([
  [{ readOnlyHint: true }, 'read-only'],
  [{ readOnlyHint: 'true' }, 'unmarked'],
  [{ destructiveHint: false }, 'unmarked'],
  [{ readOnlyHint: false }, 'writes'],
  [{ destructiveHint: true }, 'writes'],
])('the annotations %j say %s', (annotations, safety) => {
  expect(safetyOf({ annotations })).toBe(safety);
});

test('a name that is listed twice is as safe as its less safe definition', () => {
  const pairs = [['read-only'], ['read-only', 'unmarked'], ['writes', 'unmarked']];
  expect(pairs.map((pair) => leastSafe(...pair))).toEqual(['read-only', 'unmarked', 'writes']);
});

test.each([
  ['list_*', 'list_rows', true],
  ['list_*', 'unlist_rows', false],
  ['row?', 'rows', true],
  ['row?', 'rowset', false],
  ['a.b', 'a_b', false],
])('whether %s matches %s', (glob, name, expected) => {
  expect(matchesAny([glob], name)).toBe(expected);
});
