import { describe, expect, test } from 'vitest';
import { nothingShown, verdictOf } from '../../harness/runner/verdict.js';

const CLEAN = { strict: false, interrupted: false, errors: [], staleKnownFailures: [] };
/** Each status is on a list of its own, in a run of its own. */
const runsOf = (statuses) =>
  statuses.split(', ').map((words) => {
    const checks = [{ status: words.split(' ').at(-1), known: words.startsWith('known') }];
    return { lists: [{ checks }] };
  });

test.each([
  ['pass, skip', {}, 'pass'],
  ['pass, warn', {}, 'pass'],
  ['pass, fail', {}, 'fail'],
  ['pass, inconclusive', {}, 'inconclusive'],
  ['inconclusive, warn, fail', {}, 'fail'],
  ['pass, warn', { strict: true }, 'fail'],
  ['pass, skip', { strict: true }, 'pass'],
  ['known fail, known warn', { strict: true }, 'pass'],
  ['known fail, fail', {}, 'fail'],
  ['known fail, inconclusive', {}, 'inconclusive'],
  ['pass', { staleKnownFailures: ['a line'] }, 'fail'],
  ['pass', { interrupted: true }, 'inconclusive'],
  ['pass', { errors: [{}] }, 'inconclusive'],
  ['fail', { errors: [{}], interrupted: true }, 'fail'],
])('the verdict on %s, with %j, is %s', (statuses, more, verdict) => {
  expect(verdictOf({ ...CLEAN, runs: runsOf(statuses), ...more })).toBe(verdict);
});

describe('a run that met no trouble', () => {
  const CHECKS = [
    { id: 'walk' },
    { id: 'agrees', given: { name: 'The baseline', isGiven: ({ baseline }) => baseline } },
  ];
  const list = (pages, statuses, more = {}) => ({
    method: 'tools/list',
    pages,
    walk: { ending: 'end' },
    checks: Object.entries(statuses).map(([id, status]) => ({ id, status, message: `Why ${id}.` })),
    ...more,
  });
  const [unused, used] = [
    { walk: 'pass', agrees: 'skip' },
    { walk: 'pass', agrees: 'pass' },
  ];
  const [baseline, requirePaging] = [{ baseline: true }, { requirePaging: true }];
  const prompts = list(1, used, { method: 'prompts/list' });

  test.each([
    ['a chosen list is not offered', [prompts], { lists: ['prompts/list', 'tasks/list'] }, 'offer tasks/list.'],
    ['there is no list', [], {}, 'Nothing to check'],
    ['every check is skipped', [list(2, { walk: 'skip' })], {}, 'Nothing was checked. Why walk.'],
    ['no check applies', [list(2, {})], {}, 'None of the chosen checks'],
    ['the baseline covers nothing', [list(1, unused)], baseline, 'The baseline showed nothing. Why agrees.'],
    ['it covers only a list of one page', [list(1, used), list(2, unused)], baseline, 'The baseline showed nothing'],
    ['paging is required and absent', [list(1, used)], requirePaging, '--require-paging'],
  ])('shows nothing if %s', (_name, lists, settings, words) => {
    expect(nothingShown([{ lists }], settings, CHECKS)).toEqual([{ message: expect.stringContaining(words) }]);
  });

  test.each([
    ['the chosen list is among those offered', [list(1, used), prompts], { lists: ['prompts/list'] }],
    ['no baseline was given', [list(1, unused)], {}],
    ['the baseline covers one list that pages', [list(2, used), list(2, unused)], baseline],
    ['its check was not chosen', [list(2, { walk: 'pass' })], baseline],
    ['a failure kept it from being used', [list(2, { walk: 'fail', agrees: 'skip' })], baseline],
    ['one list has a second page', [list(1, used), list(2, used)], requirePaging],
    ['a list broke on its first cursor', [list(1, used, { walk: { ending: 'broken' } })], requirePaging],
    ['a list was not walked', [list(0, used, { walk: undefined })], requirePaging],
  ])('shows something if %s', (_name, lists, settings) => {
    expect(nothingShown([{ lists }], settings, CHECKS)).toEqual([]);
  });
});
